//! Each error names the file and the line, marks the place, and exits 1.

use crate::sandbox::{MAZE, PUZZLE, Sandbox};

fn refuses(command: &str, cases: &[(&str, usize, &str)]) {
    let here = Sandbox::new();
    for (text, line, words) in cases {
        let printed = here.write("bad.txt", text).run(command);
        printed.exits(1).warns(&format!("bad.txt:{line}:")).warns("^").warns(words);
    }
}

#[test]
fn a_bad_puzzle_is_refused_at_its_line() {
    let cases = [
        ("3 3\nrobot A 4 1", 2, "off the board"),
        ("3 3\nrobot A 1 1\nrobot a 2 2", 3, "twice"),
        ("3 3\nrobot A 1 1\n\nrobot B 1 1", 4, "robot A"),
        ("3 3\r\nvertical_wall 1 2", 2, "half coordinate"),
        ("3 3\nrobot A 1 1\ngoal B 2 2", 3, "robot B"),
        ("3 3\nrobto A 1 1", 2, "did you mean `robot`?"),
        ("3 3\nrobot A 1\ngoal A 2 2", 2, "cut off"),
        ("robot A 1 1\n3 3", 1, "before the size"),
        ("3 3\nrobot A 1 1\ndiagonal A 1 1 /", 3, "barrier"),
        ("", 1, "empty"),
        ("\x7fELF\0\0", 1, "binary"),
        ("2000000000 2000000000\nrobot A 1 1", 1, "limit"),
        (MAZE, 3, "ricochet maze"),
    ];
    refuses("solve bad.txt", &cases);
}

#[test]
fn a_bad_maze_is_refused_at_its_line() {
    let cases = [
        ("2 3\n0 2 none", 2, "not adjacent"),
        ("2 3\n0 1 none\n2 3 none", 3, "not adjacent"),
        ("2 3\n5 8 none", 2, "out of range"),
        ("2 3\n0 1 brik", 2, "did you mean `brick`?"),
        ("2 3\n0 1 none\n\n1 0 adobe", 4, "listed twice"),
        (&format!("2 3\r\n1 2\r\n{}", "0 1 none\r\n".repeat(9)), 2, "cut off"),
        ("2000000000 2000000000", 1, "limit"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", 6, "row"),
        (PUZZLE, 3, "ricochet solve"),
    ];
    refuses("maze bad.txt 5 2 0 last", &cases);
}

#[test]
fn a_missing_file_is_named() {
    Sandbox::new().run("absent.txt").exits(1).warns("absent.txt");
}
