//! Inputs on both sides of the sizes at which the product changes its ways, and deeply nested ones.

use crate::sandbox::Sandbox;

#[test]
fn no_row_is_lost_around_a_spill() {
    let here = Sandbox::new();
    for rows in [8192, 8193, 8194] {
        let queries: String = (0..rows).map(|cost| format!("{cost} 1 0 last\n")).collect();
        here.write("q", queries);
        here.ok("batch maze.txt --queries q --csv r.csv --memory-limit 32MiB");
        assert_eq!(here.read("r.csv").lines().count(), rows + 1);
        here.ok("batch maze.txt --queries q --csv r.csv --memory-limit 32MiB --resume");
        assert_eq!(here.read("r.csv").lines().count(), rows + 1);
    }
}

#[test]
fn deep_nesting_is_an_error_and_no_crash() {
    let here = Sandbox::new();
    for filler in ["'", "(", "[", "{"] {
        let deep = filler.repeat(200_000);
        here.write("a.pddl", format!("(define (problem p) {deep} x)"));
        here.write("b.lp", format!("dim(1). pos{deep}."));
        here.write("c.json", &deep);
        let rows = here.run("batch a.pddl b.lp c.json").out;
        assert_eq!(rows.matches(",error,").count(), 3, "{filler}");
    }
}
