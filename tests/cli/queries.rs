//! Files of queries: each line is answered or refused, and none is dropped.

use crate::sandbox::{Sandbox, cells, rows};

#[test]
fn a_first_line_is_read_rightly_or_named() {
    for (name, expected) in [
        ("note", "5 2 0 1|1 line 1|"),
        ("smart", "5 2 0 1|1 5 2 0 2|6"),
        ("nbsp1252", "5 2 0 1|1 line 1| line 2|"),
        ("header", "5 2 0 2|6"),
        ("thousands", "line 1|"),
    ] {
        let printed =
            Sandbox::new().run(&format!("batch maze.txt --queries ~/tests/cases/{name}.queries"));
        assert_eq!(cells(&rows(&printed.out), "query cost").join(" "), expected);
    }
}

#[test]
fn a_list_without_its_maze_gets_an_error_row() {
    let found = rows(&Sandbox::new().run("batch ~/tests/cases/orphan").exits(1).out);
    assert_eq!(cells(&found, "status"), ["error", "solved", "error"]);
}

#[test]
fn a_lists_name_is_no_formula() {
    let here = Sandbox::new();
    let printed =
        here.write("=1+1.queries", "5 2 0 99").run("batch maze.txt --queries =1+1.queries");
    assert!(rows(&printed.exits(1).out)[0]["message"].starts_with("./=1+1.queries"));
}

#[test]
#[cfg(unix)]
fn a_pipe_beside_a_maze_hangs_nothing() {
    Sandbox::new().pipe_named("maze.queries").run("batch .").exits(1).warns("not a regular file");
}

#[test]
fn a_cell_may_be_a_row_and_a_column() {
    let here = Sandbox::new();
    assert_eq!(here.ok("maze.txt 5 2 1,0 0,2"), here.ok("maze.txt 5 2 3 2"));
    here.run("maze.txt 5 2 0 2,0").exits(1).warns("0,0 to 1,2");
    here.write("maze.queries", "5 2 1,0 0,2\n5;2;3,0;2,0\n");
    assert_eq!(cells(&rows(&here.ok("batch maze.txt")), "query"), ["5 2 1,0 0,2", "5 2 3 2"]);
}
