//! PDDL problems and plans mean what a planner would take them to.

use crate::sandbox::{Sandbox, cells, rows};

/// Three by three cells, with robots on the first and the middle one.
fn problem() -> String {
    let text = include_str!("../cases/not-free.pddl");
    text.replace("(at robot-1 cell-1-1)", "(free cell-2-1) (at robot-1 cell-1-1)")
}

#[test]
fn a_problem_gives_a_plan_that_checks() {
    let here = Sandbox::new();
    let blocked = problem().replace("(at robot-1 cell-3-3)", "(AT robot-1 cell-3-2)");
    here.write("in/p.pddl", format!("; +--+--+--+--+\n{blocked}"));
    here.write("in/domain.pddl", "(define (domain d))");
    let plan = here.ok("in/p.pddl --format plan");
    assert!(plan.contains("(stop-at-robot robot-1 cell-3-2 "), "{plan}");
    here.write("in/p.plan", plan.to_uppercase()).ok("check in/p.pddl --from in/p.plan --shortest");
    assert_eq!(cells(&rows(&here.ok("batch in")), "cost"), ["4"]);
}

#[test]
fn a_fact_that_no_board_has_is_refused() {
    let here = Sandbox::new().with("not-free.pddl no-next.pddl one-sided.pddl step-costs.pddl");
    here.run("not-free.pddl").exits(1).warns("lacks `(free cell-2-1)`");
    here.run("no-next.pddl").exits(1).warns("lacks `(next cell-2-1 cell-3-1 east)`");
    here.run("one-sided.pddl").exits(1).warns("add `(blocked cell-2-1 east)`");
    here.run("step-costs.pddl").exits(1).warns("(= (go-cost) 0)");
    assert_eq!(here.write("p", problem()).json("p")["cost"], 2);
    for (fact, changed, cause) in [
        (":domain ricochet-robots", ":domain sliding-blocks", "another domain"),
        ("(free cell-2-1)", "(free cell-2-1) (free cell-2-2)", "a robot stands on this cell"),
        ("cell-1-1 cell-2-1 east", "cell-1-1 cell-3-1 east", "is not the cell east of"),
        ("(blocked cell-1-1 west)", "", "lacks `(blocked cell-1-1 west)`"),
        ("cell-2-2) (nothing-is-moving)", "cell-2-2)", "lacks `(nothing-is-moving)`"),
        ("cell-3-3) (nothing-is-moving)", "cell-3-3)", "in passing"),
        ("(:goal", "(:metric maximize (total-cost)) (:goal", "minimize"),
        ("(:goal", "(:constraints (always (free cell-1-2))) (:goal", ":constraints"),
        ("(:goal", "(:init (blocked cell-1-2 east)) (:goal", "second section"),
    ] {
        here.write("p", problem().replace(fact, changed)).run("p").exits(1).warns(cause);
    }
}

#[test]
fn a_plan_must_have_each_of_its_steps() {
    let here = Sandbox::new();
    let plan = here.write("p", problem()).ok("p --format plan");
    let actions: Vec<_> = plan.lines().filter(|line| line.starts_with('(')).collect();
    for left_out in 0..actions.len() {
        let mut rest = actions.clone();
        rest.remove(left_out);
        here.write("plan", rest.join("\n")).run("check p --from plan").exits(1).prints("rejected");
    }
    let only_go: Vec<_> = actions.into_iter().filter(|line| line.starts_with("(go")).collect();
    here.write("plan", only_go.join("\n"))
        .run("check p --from plan")
        .exits(1)
        .prints("lacks `(step");
}
