//! Mazes as drawings, matrices and images, with their marks.

use crate::sandbox::{Sandbox, cells, rows};

#[test]
fn each_format_gives_its_cost_and_converts_without_loss() {
    let here = Sandbox::new().with("micromouse.txt hash-maze.txt matrix.csv maze.png water.map");
    for (name, query, cost) in [
        ("micromouse.txt", "", 3),
        ("hash-maze.txt", "", 6),
        ("matrix.csv", "5 2 0 6", 6),
        ("maze.png", "5 2 1 13", 4),
        ("water.map", "5 2 0 2", 2),
    ] {
        let own = here.ok(&format!("convert {name}"));
        assert_eq!(here.write("own", &own).ok("convert own"), own);
        for file in [name, "own"] {
            assert_eq!(here.json(&format!("maze {file} {query}"))["cost"], cost, "{name}");
        }
    }
}

#[test]
fn a_folder_has_its_matrices_and_images_but_not_its_tables_and_pictures() {
    let here = Sandbox::new().with("matrix.csv maze.png hash-maze.txt");
    here.write("grades.csv", "name,mark\na,1\n").ok("maze.txt 5 2 0 2 --picture picture.png");
    let found = cells(&rows(&here.ok("batch .")), "file query");
    assert_eq!(
        found[..3],
        ["./hash-maze.txt|5 2 mark mark", "./matrix.csv|5 2 0 last", "./maze.png|5 2 mark mark"]
    );
    assert_eq!(found.len(), 5);
}

#[test]
fn separators_case_and_lost_spaces_make_no_difference() {
    let here = Sandbox::new();
    let clean = here.write("m", "0 1 0\n0 0 0\n").ok("convert m");
    for text in [
        "010\r\n000",
        "My maze\n0;1;0\n\n0;0;0\n",
        "[[0, 1, 0],\n [0, 0, 0]]",
        "0.0 1.0 0.0\n0.0 0.0 0.0",
        " #\n...",
    ] {
        assert_eq!(here.write("m", text).ok("convert m"), clean, "{text}");
    }
    assert_eq!(here.write("m", "s#\n\n #e\n").json("maze m")["cost"], 4);
}

#[test]
fn a_drawn_maze_can_be_pasted_back() {
    let here = Sandbox::new();
    here.write("m", here.ok("generate maze --rows 6 --cols 7"));
    let cost = &here.json("m 5 2 0 last")["cost"];
    assert_eq!(
        &here.write("screen", here.ok("m 5 2 0 last --draw")).json("maze screen")["cost"],
        cost
    );
    assert_eq!(here.write("screen", here.ok("maze m")).ok("convert screen"), here.read("m"));
}

#[test]
fn the_nearest_goal_counts_and_equal_paths_are_counted() {
    let here = Sandbox::new();
    here.write("m", "S..#\n...#\n.E.G\n");
    assert_eq!(here.ok("maze m --count"), "3 different paths of cost 3\n");
    let listed = "3 different paths of cost 3\npath: 0 4 8 9\npath: 0 4 5 9\n";
    assert_eq!(here.ok("maze m --all-solutions --limit 2"), listed);
    here.write("open", format!("{}\n", "0".repeat(101)).repeat(101));
    here.run("maze open --count")
        .prints("90548514656103281165404177077484163874504589675413336841320 ");
}

#[test]
fn an_image_that_would_inflate_past_the_limit_is_refused() {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 100_000, 100_000).write_header().map(drop).unwrap();
    Sandbox::new().write("m.png", bytes).run("maze m.png 5 2").exits(1).warns("too large");
}

#[test]
fn a_size_of_ones_and_zeros_is_no_matrix() {
    let here = Sandbox::new();
    for text in ["10 10\n", "Empty\n10,10", "10\n10\n"] {
        assert_eq!(here.write("m", text).ok("convert m"), "10 10\n", "{text}");
    }
    assert!(here.write("m", "100000\n100001\n").ok("convert m").starts_with("2 6\n"));
}

#[test]
fn no_path_leads_through_a_solid_cell_that_is_drawn_without_walls() {
    let here = Sandbox::new();
    here.write("m", "+---+---+---+\n| S   @   E |\n+   +   +   +\n|           |\n+---+---+---+\n");
    here.write("own", here.ok("convert m"));
    for file in ["m", "own"] {
        assert_eq!(here.json(&format!("maze {file}"))["cost"], 4);
    }
}
