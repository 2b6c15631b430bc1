//! Help, completions, manual pages and wrong usage.

use crate::sandbox::Sandbox;

#[test]
fn every_command_has_examples_and_a_manual_page() {
    let here = Sandbox::new();
    here.ok("man --out man");
    for command in
        ["solve", "maze", "batch", "report", "generate", "check", "convert", "tiles", "completions"]
    {
        here.run(&format!("{command} --help")).exits(0).prints("Examples:");
        assert!(here.read(format!("man/ricochet-{command}.1")).contains(".TH"));
    }
}

#[test]
fn the_version_and_completions_are_printed() {
    let here = Sandbox::new();
    here.run("--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
    here.run("completions bash").exits(0).prints("--time-limit");
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    Sandbox::new().run("bacth puzzles").exits(2).warns("'batch'");
}

#[test]
fn wrong_usage_names_the_flag() {
    let here = Sandbox::new();
    for flag in ["--threads 0", "--time-limit soon", "--memory-limit lots", "--max-moves -1"] {
        let name = flag.split(' ').next().unwrap();
        here.run(&format!("puzzle.txt {flag}")).exits(2).warns(name);
    }
}
