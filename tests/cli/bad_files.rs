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
        ("3x4\nrobot A 1 1", 1, "two numbers"),
        ("2026\n3 4\nrobot A 9 1", 3, "off the board"),
        ("Dear reader,\nthis is a letter.", 1, "none of the formats"),
        ("12 14 7\n3 5 9\n4 4 2", 1, "none of the formats"),
        ("4\nR 1 1\nG 4 1\nB 4 2\nY 4 3\nR 2 4\n2\n2 4 d", 8, "ends before"),
        (
            "(define (problem p)\n(:objects cell-2-2)\n(:init (at robot-1 cell-3-3)) (:goal))",
            3,
            "off the board",
        ),
        ("(define (domain ricochet-robots))", 1, "a domain"),
        ("dim(1..3).\npos(red,1,1).\nbarrier(X,1,east) :- dim(X).", 3, "rules are not run"),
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
        ("2 3\n1 4 none\n0 1 none\nsolid 4", 4, "cell 4 is solid"),
        ("2 3\nsolid 4\n0 1 none\n4 3 brick", 4, "cell 4 is solid"),
        (&format!("2 3\r\n1 2\r\n{}", "0 1 none\r\n".repeat(9)), 2, "cut off"),
        ("2000000000 2000000000", 1, "limit"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", 6, "row"),
        ("0 0 0\n1 1\n0 0 0", 2, "2 cells"),
        ("#####\n#S?E#\n# # #\n#####", 2, "no cell"),
        ("#####\n#S S#\n#####", 2, "second start"),
        ("+-+-+\n|   |\n+-+-+\n|S E|", 4, "breaks off"),
        (PUZZLE, 3, "ricochet solve"),
    ];
    refuses("maze bad.txt 5 2 0 last", &cases);
}

#[test]
fn a_missing_file_is_named() {
    Sandbox::new().run("absent.txt").exits(1).warns("absent.txt");
}
