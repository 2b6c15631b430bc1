//! From a sweep of generated boards to a table in a README.

use crate::sandbox::{Sandbox, cells};

fn swept() -> Sandbox {
    let here = Sandbox::new();
    here.ok("generate puzzle --size 8,12 --robots 3 --density 0.1,0.02 --count 2 --out sweep");
    here.ok("batch sweep --csv r.csv");
    here
}

#[test]
fn a_grid_has_its_densities_in_order() {
    let here = swept();
    assert!(here.path("sweep/puzzle-8x8-r3-g1-d0.02-s1-00000.txt").is_file());
    let grid = here.ok("report r.csv --by size,density");
    let header = grid.lines().find(|line| line.starts_with('|')).unwrap();
    assert!(header.find("0.02").unwrap() < header.find("0.1").unwrap(), "{grid}");
    assert!(grid.find("8×8").unwrap() < grid.find("12×12").unwrap(), "{grid}");
}

#[test]
fn a_third_key_gives_a_grid_and_a_chart_for_each_value_and_without_it_the_pooling_is_said() {
    let here = Sandbox::new();
    here.ok("generate puzzle --size 6,8 --robots 2,3 --goals 1,2 --out sweep");
    here.ok("batch sweep --csv r.csv");
    let grids = here.ok("report r.csv --by size,robots,goals --plot p.svg");
    assert!(
        grids.starts_with("**1 goal**\n\n| Size by robots |")
            && grids.contains("\n\n**2 goals**\n\n"),
        "{grids}"
    );
    assert!(here.read("p.svg").contains("2 goals") && !grids.contains("pool"));
    here.run("report r.csv --by size,robots")
        .prints("- Cells pool boards that differ in goals: 1 goal, 2 goals.");
    here.run("report r.csv --by size,robots --where goals=2 --where size=8x8").prints("\n2 rows: ");
}

#[test]
fn several_paths_or_one_maze_are_a_batch_which_can_show_its_moves() {
    let here = Sandbox::new().with("squares.png");
    let moves = here.ok("solve puzzle.txt --format moves");
    assert_eq!(
        here.ok("puzzle.txt maze.txt --format moves"),
        format!("maze.txt (5 2 0 last): 5\npuzzle.txt: {moves}")
    );
    assert!(here.ok("puzzle.txt --format table maze.txt").ends_with(&moves));
    assert_eq!(cells(&crate::sandbox::rows(&here.ok("maze.txt")), "cost"), ["5"]);
    here.run("maze.txt 5 2").exits(0).prints("lowest cost: 5");
    here.ok("squares.png --solutions out");
    assert!(here.read("out/squares.png.txt").contains("lowest cost: 24"));
}

#[test]
fn what_cannot_be_generated_is_said() {
    let here = Sandbox::new();
    here.run("generate puzzle --density 0.9").exits(0).warns("a density of only about 0.1");
    here.run("generate puzzle --robots 1,2 --goals 2")
        .exits(0)
        .warns("skipped 2 goals with 1 robot");
    assert_eq!(here.run("generate puzzle --density 0.05").exits(0).err, "");
}

#[test]
fn an_update_rewrites_only_what_lies_between_the_markers() {
    let here = swept();
    here.write("R.md", "# Mine\n<!-- ricochet -->\nold\n<!-- /ricochet -->\nThe end\n");
    here.ok("report r.csv --update R.md --columns file,cost");
    let updated = here.read("R.md");
    assert!(updated.starts_with("# Mine\n<!-- ricochet -->\n"), "{updated}");
    assert!(updated.ends_with("<!-- /ricochet -->\nThe end\n"), "{updated}");
    assert!(updated.contains("8x8") && !updated.contains("old") && !updated.contains("sweep/"));
    here.ok("report r.csv --update R.md --columns file,cost");
    assert_eq!(here.read("R.md"), updated);
    here.run("report r.csv --update R.md --section other").warns("<!-- other -->");
    assert_eq!(here.read("R.md"), updated);
}

#[test]
fn pruning_drops_only_the_inputs_that_are_gone() {
    let here = Sandbox::new();
    here.ok("batch puzzle.txt maze.txt --csv r.csv");
    here.ok("batch puzzle.txt --csv r.csv --resume --prune");
    assert_eq!(here.rows("r.csv").len(), 2);
    std::fs::remove_file(here.path("maze.txt")).unwrap();
    here.ok("batch puzzle.txt --csv r.csv --resume --prune");
    assert_eq!(cells(&here.rows("r.csv"), "file"), ["puzzle.txt"]);
}

#[test]
fn one_panel_is_drawn_as_svg_or_png() {
    let here = swept();
    here.ok("report r.csv --plot p.svg --panel size");
    assert!(here.read("p.svg").contains("12×12"));
    here.ok("report r.csv --plot p.png --panel size");
    assert!(std::fs::read(here.path("p.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn solutions_can_be_the_moves_alone() {
    let here = Sandbox::new();
    here.ok("batch puzzle.txt --solutions out --moves-only");
    let file = std::fs::read_dir(here.path("out")).unwrap().map(|it| it.unwrap().path());
    let mut printed = file.filter(|path| path.to_string_lossy().contains("puzzle"));
    assert_eq!(here.read(printed.next().unwrap()).split_whitespace().count(), 6);
}
