//! `ricochet report`, and the shards that it merges.

use crate::sandbox::{Sandbox, cells, rows};

const HEADER: &str = "file,status,cost,seconds,threads,mode\n";

#[test]
fn the_table_has_units_totals_and_the_method() {
    let here = Sandbox::new();
    here.write(
        "r.csv",
        format!(
            "{HEADER}a/x,solved,6,0.002,2,one_at_a_time\na/y,unsolvable,,1.5,2,one_at_a_time\n"
        ),
    );
    here.run("report r.csv")
        .exits(0)
        .prints("| x | 6 | 2.00 ms |\n| y | unsolvable | 1.50 s |\n| **Total** |")
        .prints("one at a time on 2 threads");
    here.run("report r.csv --by folder").exits(0).prints("| a | 2 | 1 | 1 |");
}

#[test]
fn a_folder_shows_the_most_memory_that_one_of_its_rows_held() {
    let here = Sandbox::new();
    here.write("r.csv", "file,status,peak_bytes\na/x,solved,2048\na/y,solved,1024\n");
    here.run("report r.csv --by folder").prints("| Peak memory |").prints("| 2.0 KiB |");
}

#[test]
fn a_baseline_gives_the_geometric_mean_and_calls_out_differences() {
    let here = Sandbox::new();
    let old = "a,solved,6,2,2,side_by_side\nb,solved,7,8,2,side_by_side\ngone,solved,1,1,2,side_by_side\n";
    let new = "a,solved,6,1,2,one_at_a_time\nb,solved,8,1,2,one_at_a_time\n";
    here.write("old.csv", [HEADER, old].concat()).write("new.csv", [HEADER, new].concat());
    here.run("report new.csv --baseline old.csv")
        .prints("**4.00× faster**, the geometric mean of the 2 rows")
        .prints("b: 7 before, 8 now")
        .prints("- gone")
        .prints("Different timing mode");
}

#[test]
fn shards_hold_each_input_once_and_merge_into_the_whole() {
    let here = Sandbox::new();
    here.ok("generate deal --count 10 --out deals");
    for shard in 1..=3 {
        here.ok(&format!("batch deals --shard {shard}/3 --csv {shard}.csv"));
    }
    assert!(!here.ok("report 1.csv 2.csv 3.csv --csv all.csv").contains("overlap"));
    let whole = rows(&here.ok("batch deals"));
    assert_eq!(cells(&here.rows("all.csv"), "file cost"), cells(&whole, "file cost"));
    here.run("report 2.csv all.csv").prints("2.csv and all.csv overlap in 3 rows");
    here.run("batch deals --shard 0/3").exits(2);
}

#[test]
#[cfg(unix)]
fn a_folders_name_stays_text_in_the_plot() {
    let here = Sandbox::new();
    here.write("<b>&/p.txt", crate::sandbox::PUZZLE).ok("batch . --csv r.csv");
    here.ok("report r.csv --plot plot.svg");
    let plot = here.read("plot.svg");
    assert!(plot.contains("&lt;b&gt;&amp;") && !plot.contains("<b>"));
}

#[test]
fn a_missing_shard_is_named_and_logs_shift_none() {
    let here = Sandbox::new();
    for shard in [1, 3] {
        here.write(&format!("shard-{shard}.log"), "0/2 done")
            .ok(&format!("batch . --shard {shard}/3 --csv {shard}.csv"));
    }
    here.run("report 1.csv 3.csv")
        .prints("missing, of 3 shards: 2")
        .prints("no row for 1 of the 2 inputs");
}

#[test]
fn progress_is_no_changed_answer_and_another_solver_needs_three_columns() {
    let here = Sandbox::new();
    here.write("old.csv", "file,cost,seconds\na,6,4\nb,timeout,60\n");
    here.write(
        "new.csv",
        format!("{HEADER}a,solved,6,1,2,one_at_a_time\nb,solved,9,5,2,one_at_a_time\n"),
    );
    let printed = here.run("report new.csv --baseline old.csv --plot p.svg").exits(0);
    assert!(!printed.prints("**4.00× faster**").prints("Newly answered").out.contains("Changed"));
    assert!(here.read("p.svg").contains("baseline"));
}

#[test]
fn solvers_get_lines_or_columns_and_the_best_is_marked() {
    let here = Sandbox::new();
    let rows = "a/x,fast,solved,0.001\na/y,fast,unsolvable,0.003\na/x,slow,solved,1\na/y,slow,time_limit,9\n";
    here.write("r.csv", format!("file,solver,status,seconds\n{rows}"));
    here.run("report r.csv --by solver")
        .prints("| fast | 2 | 2 | 0 | 0 | 2.00 ms | 4.00 ms |\n| slow | 2 | 1 | 0 | 1 | over 5.00 s | over 10.0 s |");
    here.run("report r.csv --by solver,folder --plot p.svg")
        .prints("| Folder | fast | slow |")
        .prints("| a | **2/2, 2.00 ms** | 1/2, over 5.00 s |");
    assert!(here.read("p.svg").contains("slow"));
    here.run("report r.csv --by solver,input")
        .prints("| y | unsolvable | **3.00 ms** | time limit |\n| **Total** |  | **4.00 ms** | **over 10.0 s** |");
    here.run("report r.csv --by solver,input --columns input,slow").prints("| x | 1.00 s |");
    here.run("report r.csv --by solver,input --columns input,time")
        .prints("| Input | fast | slow |");
    here.run("report r.csv --by folder")
        .prints("**fast**\n\n| Folder |")
        .prints("\n\n**slow**\n\n");
}

#[test]
fn a_lead_within_the_noise_is_not_bold_and_the_footer_names_no_folder() {
    let here = Sandbox::new();
    let rows =
        "x,run=/home/me/a%20{},a,solved,0.00397\nx,run='/opt/my%20b/b'%20{},b,solved,0.00411\n";
    here.write("r.csv", format!("file,query,solver,status,seconds\n{rows}"));
    here.run("report r.csv --by solver,input --title <Mine>")
        .prints("### &lt;Mine&gt;\n")
        .prints("| 3.97 ms | 4.11 ms |")
        .prints("\n- a: whole runs of a {}.\n- b: whole runs of 'b' {}.\n");
}

#[test]
fn one_name_is_one_solver_unless_two_programs_got_it_by_default() {
    let here = Sandbox::new();
    let solvers = |name: &str, second: &str| {
        let rows =
            format!("x,run=py%20a,{name},solved,1,h:1\n{second},run=py%20b,{name},solved,1,h:1\n");
        here.write("r.csv", format!("file,query,solver,status,seconds,program_hash\n{rows}"));
        here.ok("report r.csv --by solver").lines().filter(|line| line.starts_with('|')).count() - 2
    };
    assert_eq!([solvers("mine", "y"), solvers("py", "y"), solvers("py", "x")], [1, 1, 2]);
}

#[test]
fn threads_have_speed_ups_and_a_timeout_has_the_length_that_another_row_proved() {
    let here = Sandbox::new();
    let rows = [
        ("x", "solved,6,4,1"),
        ("x", "solved,6,2,2"),
        ("y", "time_limit,,9,1"),
        ("y", "solved,8,8,2"),
    ];
    let rows: String =
        rows.iter().map(|(file, cells)| format!("{file},{cells},one_at_a_time\n")).collect();
    here.write("r.csv", HEADER.to_string() + &rows);
    here.run("report r.csv --by threads").prints("| 2 | 2 | 2 | 0 | 5.00 s | 10.0 s | 2.00× |");
    here.run("report r.csv --by threads,moves").prints("| Moves | 1 thread | 2 threads |").prints(
        "| 6 | 1/1, 4.00 s | 1/1, 2.00 s (2.00×) |\n| 8 | 0/1, over 9.00 s | 1/1, 8.00 s |",
    );
    here.run("report r.csv --where threads=2 --where input=y").prints("\n1 row: 1 solved.");
    here.run("report r.csv --where threads=3").exits(1).warns("no row has");
}

#[test]
fn strict_matches_another_folder_and_fails_on_no_match_or_on_slower_rows() {
    let here = Sandbox::new();
    let summary = |rows: &str| format!("file,status,cost,seconds\n{rows}");
    here.write("old.csv", summary("old/a/x,solved,6,0.01\nold/b/x,solved,7,1\n"));
    here.write("new.csv", summary("new/a/x,solved,6,1\nnew/b/x,solved,7,1\n"));
    let printed =
        here.run("report new.csv --baseline old.csv --strict").exits(0).prints("100× slower");
    assert!(printed.out.starts_with("**1 row got slower"));
    here.run("report new.csv --baseline old.csv --strict --slower-than 2")
        .exits(1)
        .warns("1 row took");
    here.run("report new.csv --baseline old.csv --strict --slower-than 200").exits(0);
    here.write("other.csv", summary("z,solved,6,1\n"));
    here.run("report other.csv --baseline old.csv --strict").exits(1).warns("no row matches");
}

#[test]
fn a_row_that_reached_its_time_limit_is_over_that_limit() {
    let here = Sandbox::new();
    here.write("r.csv", "file,status,seconds,time_limit_seconds\na,time_limit,0.295,0.3\n");
    here.run("report r.csv --by solver").prints("| over 300 ms | over 300 ms |");
}

#[test]
fn the_footer_has_the_longer_limit_of_a_resumed_run() {
    let here = Sandbox::new();
    here.write(
        "r.csv",
        "file,status,seconds,time_limit_seconds\na,solved,1,3\nb,time_limit,5.9,6\n",
    );
    here.run("report r.csv").prints("time limit 3.00 s").prints("ran out of time had 6.00 s.");
}

#[test]
fn the_footer_counts_wrong_answers_apart_from_errors() {
    let here = Sandbox::new();
    here.write("r.csv", "file,status,verdict\na,error,wrong\nb,error,\n");
    here.run("report r.csv").prints("\n2 rows: 1 wrong, 1 error.");
}

#[test]
fn a_busy_machine_is_pointed_out() {
    let here = Sandbox::new();
    for (processor, is_busy) in [(0.3, true), (0.99, false)] {
        here.write("r.csv", format!("file,status,seconds,cpu_seconds\na,solved,1,{processor}\n"));
        assert_eq!(here.ok("report r.csv").contains("machine was busy"), is_busy);
    }
}
