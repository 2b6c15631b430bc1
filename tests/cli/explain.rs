//! What the search says of itself: `--explain`, `--trace`, and the message of a row that gives up.

use crate::sandbox::{Sandbox, cells};

#[test]
fn an_explanation_leaves_standard_output_alone() {
    let here = Sandbox::new();
    let explained = here.run("solve puzzle.txt --threads 1 --explain").exits(0);
    assert_eq!(explained.out, here.ok("solve puzzle.txt --threads 1"));
    explained.warns("rook distances").warns("Result: 6");
    here.write("bent.txt", "4 4\nrobot A 1 1\ngoal A 4 4\n");
    here.run("solve bent.txt --explain").exits(0).warns("a second robot");
}

#[test]
fn a_trace_ends_with_the_cost_as_both_bounds_and_can_be_plotted() {
    let here = Sandbox::new();
    here.ok("batch . --trace trace.csv --csv r.csv");
    let bounds = cells(&here.rows("trace.csv"), "file lower_bound upper_bound");
    assert_eq!(bounds.last().unwrap(), "./puzzle.txt|6|6");
    assert!(here.rows("r.csv").iter().all(|row| row["cpu_seconds"].parse::<f64>().is_ok()));
    here.ok("report trace.csv --plot bounds.svg --panel bounds");
    assert!(here.read("bounds.svg").contains("<svg"));
}

#[test]
fn a_row_that_gives_up_says_whether_memory_would_help() {
    let here = Sandbox::new();
    here.write_hopeless("z.txt").run("batch z.txt --memory-limit 20MiB --csv r.csv");
    assert_eq!(here.rows("r.csv")[0]["message"], "more memory would help");
}
