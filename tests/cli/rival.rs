//! `batch --run`: another program, timed and judged.

use crate::sandbox::{PUZZLE, Printed, Sandbox, cells};

fn run(here: &Sandbox, arguments: &str, program: &str) -> Printed {
    here.command(arguments).args(["--run", program]).spawn().unwrap().into()
}

fn itself(flags: &str) -> String {
    format!("'{}' {flags}", crate::sandbox::binary())
}

#[test]
fn only_a_right_answer_is_solved() {
    let here = Sandbox::new();
    let outcome = |program: &str| {
        run(&here, "batch puzzle.txt --csv r.csv", program);
        cells(&here.rows("r.csv"), "status cost message").remove(0)
    };
    assert_eq!(outcome(&itself("solve {}")), "solved|6|");
    assert!(outcome("sh -c 'echo no solutions' {}").starts_with("error||its answer is wrong"));
    assert!(outcome("sh -c 'echo broken >&2; exit 3' {}").ends_with("3: broken"));
    assert!(outcome("no-such-program {}").contains("cannot run no-such-program"));
    run(&here, "batch puzzle.txt", "cat").exits(2).warns("needs {}");
    run(&here, "batch maze.txt", &itself("maze {} 5 2")).exits(0).prints(",solved,");
}

#[test]
fn a_name_stays_one_argument() {
    let here = Sandbox::new();
    here.write("in/-a b; touch $(made) 'x.txt", PUZZLE);
    run(&here, "batch in --csv r.csv", &itself("solve {} --format moves")).exits(0);
    assert_eq!(cells(&here.rows("r.csv"), "status cost"), ["solved|6"]);
}

#[test]
fn a_timeout_ends_the_children_too() {
    let here = Sandbox::new();
    here.pipe_named("held");
    let program = "sh -c 'sleep 600 > held & wait' {}";
    let mut command = here.command("batch puzzle.txt --csv r.csv --time-limit 1s");
    let batch = command.args(["--run", program]).spawn().unwrap();
    // This returns only once the grandchild has let go of the pipe.
    assert_eq!(here.read("held"), "");
    drop(Printed::from(batch));
    assert_eq!(cells(&here.rows("r.csv"), "status"), ["time_limit"]);
}

#[test]
fn a_resume_never_mixes_programs_and_a_report_says_what_it_compares() {
    let here = Sandbox::new();
    run(&here, "batch puzzle.txt --csv theirs.csv", &itself("solve {}")).exits(0);
    here.ok("batch puzzle.txt --csv ours.csv");
    here.run("report ours.csv --baseline theirs.csv").exits(0).prints("whole");
    run(&here, "batch puzzle.txt --csv ours.csv --resume", &itself("solve {}")).exits(0);
    assert_eq!(here.rows("ours.csv").len(), 2);
}
