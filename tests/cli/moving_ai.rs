//! Moving AI's maps and scenarios, as they are published.

use crate::sandbox::{Sandbox, cells, rows};

#[test]
fn scenarios_find_their_maps_and_say_why_lengths_differ() {
    let here = Sandbox::new();
    for path in ["split", "split/scenarios/m.map.scen"] {
        let printed = here.run(&format!("batch ~/tests/cases/{path}")).exits(0).warns("--diagonal");
        assert_eq!(cells(&rows(&printed.out), "cost scenario_line goal_x goal_y"), ["4|2|2|0"]);
        let printed = here.run(&format!("batch ~/tests/cases/{path} --diagonal")).exits(0);
        assert_eq!(cells(&rows(&printed.out), "cost"), ["2.828427"]);
        assert!(!printed.err.contains("another length"));
    }
}

#[test]
fn a_solid_start_is_named_as_the_reason() {
    let found = rows(&Sandbox::new().ok("batch ~/tests/cases/wallstart"));
    assert_eq!(cells(&found, "status message"), ["unsolvable|the start, cell 0, is solid"]);
}

#[test]
fn a_diagonal_step_cuts_no_corner_and_needs_a_map() {
    let here = Sandbox::new();
    assert_eq!(
        here.write("m", "0 0 1\n0 0 0\n").json("m 5 2 0 last --diagonal")["path"],
        serde_json::json!([0, 4, 5])
    );
    assert_eq!(here.write("m", "0 1 0\n1 0 0\n").ok("m 5 2 0 last --diagonal"), "no path\n");
    here.run("maze.txt 5 2 0 last --diagonal").exits(1).warns("open and solid cells");
}
