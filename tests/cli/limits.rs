//! Limits, interruptions, and inputs of extreme size.

use std::fmt::Write;

use crate::sandbox::{Sandbox, cells, rows};

#[test]
fn a_limit_gives_bounds_and_no_cost() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt");
    for (flag, status) in
        [("--time-limit 1s", "time_limit"), ("--memory-limit 20MiB", "memory_limit")]
    {
        let found = rows(&here.run(&format!("batch . {flag}")).exits(3).out);
        assert_eq!(cells(&found, "status cost"), [&format!("{status}|"), "solved|5", "solved|6"]);
        assert!(found[0]["lower_bound"].parse::<u32>().unwrap() > 8);
    }
}

#[test]
fn an_upper_bound_is_a_solution_and_is_marked_as_unproven() {
    let here = Sandbox::new();
    let printed = here.run("~/puzzles/examples/three-goals.txt --memory-limit 1MiB").exits(3);
    let (_, moves) = printed.out.split_once("not proven shortest: ").unwrap();
    here.run(&format!("check ~/puzzles/examples/three-goals.txt {moves}")).exits(0).prints("valid");
}

#[test]
fn a_map_cut_short_marks_the_open_cells() {
    Sandbox::new()
        .run("~/puzzles/course/puzzle8.txt --visualize R --memory-limit 2MiB")
        .exits(3)
        .prints("  ?")
        .prints("  1");
}

/// It takes two moves for each row but the first.
fn winding_corridor(rows: u32) -> String {
    let mut corridor = format!("{rows} 2\nrobot A 1 1\ngoal A {rows} 1\n");
    (1..rows)
        .for_each(|row| writeln!(corridor, "horizontal_wall {row}.5 {}", 2 - row % 2).unwrap());
    corridor
}

#[test]
fn a_solution_of_100_000_moves_overflows_no_stack() {
    let here = Sandbox::new();
    assert_eq!(
        here.write("p", winding_corridor(50_001)).ok("p --count"),
        "1 different 100000 move solutions\n"
    );
    here.write("moves", here.ok("p --all-solutions --format moves"));
    here.run("check p --from moves --shortest").exits(0).prints("100,000 moves");
}

#[test]
fn a_board_of_4096_squared_is_solved() {
    let here = Sandbox::new();
    let answer = here.write("p", "4096 4096 robot A 1 1 robot B 9 9 goal A 4096 4096").json("p");
    assert_eq!(answer["cost"], 2);
}

#[test]
fn a_search_goes_on_at_the_memory_limit_only_if_asked() {
    let (here, puzzle) = (Sandbox::new(), "~/puzzles/examples/three-goals.txt");
    let cost = &here.json(puzzle)["cost"];
    here.run(&format!("{puzzle} --memory-limit 1MiB --threads 1")).exits(3);
    for flag in ["--keep-going", "--time-limit 1h"] {
        assert_eq!(
            &here.json(&format!("{puzzle} --memory-limit 1MiB --threads 1 {flag}"))["cost"],
            cost
        );
    }
    let counted = here
        .run(&format!("batch {puzzle} --memory-limit 1MiB --threads 1 --keep-going --count"))
        .exits(3);
    let found = cells(&rows(&counted.out), "lower_bound upper_bound message");
    assert!(found[0].starts_with(&format!("{cost}|{cost}|the length is proven")), "{found:?}");
}

#[test]
#[cfg(unix)]
fn hard_inputs_hold_up_no_easy_ones_and_sigterm_keeps_their_bounds() {
    let here = Sandbox::new();
    here.write_hopeless("a.txt").write_hopeless("b.txt");
    let mut child = here
        .spawn("batch . --csv r.csv --threads 2 --progress 100ms --memory-limit 1GiB --keep-going");
    let log = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
    let mut log = log.map(Result::unwrap).skip_while(|line| !line.starts_with("2/4 done"));
    assert!(log.by_ref().filter(|line| line.contains("moves, ")).nth(6).is_some());
    std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap();
    crate::sandbox::Printed::from(child).exits(130);
    let rows = here.rows("r.csv");
    assert_eq!(cells(&rows, "status"), ["interrupted", "interrupted", "solved", "solved"]);
    assert!(rows[..2].iter().all(|row| !row["lower_bound"].is_empty()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_addresses_ends_in_bounds() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt");
    for limit in ["-v 160000", "-d 100000"] {
        let line = format!("ulimit {limit}; exec \"$0\" hard.txt --threads 16");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &line, &crate::sandbox::binary()])
            .current_dir(here.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(3), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains("lower bound"));
    }
}

#[test]
fn a_long_corridor_never_costs_at_least_infinity() {
    let mut maze = String::from("1 2000000\n");
    (0..65535).for_each(|cell| writeln!(maze, "{cell} {} none", cell + 1).unwrap());
    let printed =
        Sandbox::new().write("m", maze).run("m 5 2 0 65535 --threads 1 --memory-limit 5500KB");
    assert!(
        printed.out.contains("cost: 65535")
            || printed.code == Some(3) && !printed.out.contains("inf")
    );
}

/// The kernel's own figure, read while the process waits for its long output to be taken.
#[test]
#[cfg(target_os = "linux")]
fn a_very_long_solution_keeps_within_the_memory_limit() {
    use std::io::Read;
    // An emulator's memory is its own.
    if std::env::var_os("RICOCHET").is_some() {
        return;
    }
    let here = Sandbox::new();
    here.write("p", winding_corridor(100_001));
    let mut solved = 0;
    for limit in [60, 80, 100, 130] {
        let mut child = here.spawn(&format!("p --format moves --memory-limit {limit}MiB"));
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).and_then(|it| it.split_whitespace().next());
        // One that has given up prints little, and may have ended already.
        let is_solved = crate::sandbox::Printed::from(child).code == Some(0);
        assert!(peak.is_some() || !is_solved, "{status}");
        for kibibytes in peak.iter().map(|peak| peak.parse::<u64>().unwrap()) {
            assert!(kibibytes <= limit * 1024 * 115 / 100, "{kibibytes} KiB under {limit} MiB");
        }
        solved += u32::from(is_solved);
    }
    assert!(solved > 0);
}
