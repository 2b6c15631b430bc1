//! Files as people, Windows and spreadsheets save them.

use crate::sandbox::{Sandbox, cells, rows};

const PUZZLE: &str = "4 7\nrobot A 2 3\nrobot B 1 1\nrobot C 4 7\nvertical_wall 2 3.5\n\
                      horizontal_wall 1.5 4\nhorizontal_wall 2.5 3\ngoal any 3 6\n";
const MAZE: &str = "2 3\n0 1 none\n1 2 brick\n1 4 none\n4 5 adobe\n2 5 none\n";
const QUERIES: &str = "5 0.5 0 last\n1.5 inf 0 2\n";

fn variants(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let texts = [
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.replace(' ', ","),
        clean.replace(' ', ", "),
        clean.replace(' ', ";").replace('.', ","),
        clean.replace(' ', ";").replace('\n', ";;\n;;;;\n"),
        clean.lines().map(|line| format!("\"{}\"\n", line.replace(' ', "\",\""))).collect(),
        clean.to_uppercase(),
        clean.to_lowercase(),
        clean.replace('\n', "  \n\n"),
        clean.replace('\n', " # robot Z 1 1\n"),
        clean.trim_end().into(),
        format!("Robot puzzle, week 3\n\n{clean}"),
        windows,
        marked.clone(),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    texts.map(String::into_bytes).into_iter().chain(utf16).collect()
}

#[test]
fn every_variant_of_a_puzzle_reads_as_the_clean_one() {
    let (here, (size, entries)) = (Sandbox::new(), PUZZLE.split_once('\n').unwrap());
    let (rest, goal) = entries.split_at(entries.find("goal").unwrap());
    let own = [
        PUZZLE.replace('\n', " "),
        format!("{size}\n{goal}{rest}"),
        format!("{PUZZLE}vertical_wall 2 3.5\nvertical_wall 1 0.5\nhorizontal_wall 4.5 7\n"),
    ];
    for variant in variants(PUZZLE).into_iter().chain(own.map(String::into_bytes)) {
        assert_eq!(here.write("p", variant).ok("convert p"), PUZZLE);
    }
}

#[test]
fn every_variant_of_a_maze_and_its_queries_reads_as_the_clean_one() {
    let here = Sandbox::new();
    let own = [MAZE.replace('\n', " "), format!("{MAZE}2 1 brick\n")].map(String::into_bytes);
    let mazes = variants(MAZE).into_iter().chain(own);
    for (maze, queries) in mazes.zip(variants(QUERIES).iter().cycle()) {
        let found = rows(&here.write("m.txt", maze).write("m.queries", queries).ok("batch m.txt"));
        assert_eq!(cells(&found, "query cost"), ["1.5 inf 0 2|3.5", "5 0.5 0 last|3.5"]);
    }
}

#[test]
fn commas_that_could_mean_either_are_refused_with_the_cause() {
    let here = Sandbox::new();
    here.write("maze.queries", "5,2,5,0,2\n")
        .run("batch maze.txt")
        .exits(1)
        .warns("decimal commas");
}
