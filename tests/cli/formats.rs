//! Other programs' formats, and `ricochet convert`.

use crate::sandbox::{Sandbox, cells, rows};

const DUMP: &str = include_str!("../../puzzles/formats/small.dump");

#[test]
fn one_position_is_the_same_puzzle_in_every_format() {
    let here = Sandbox::new();
    let text = here.ok("convert ~/puzzles/formats/small.asp");
    assert_eq!(here.ok("convert ~/puzzles/formats/small.roboyard"), text);
    assert_eq!(here.write("p", text).json("p")["cost"], 7);
    let pasted = DUMP.as_bytes().chunks(13).collect::<Vec<_>>().join(&b"\r\n  "[..]);
    assert_eq!(here.write("d", pasted).ok("convert d --to dump"), here.ok("convert p --to dump"));
}

#[test]
fn a_game_id_is_read_from_the_argument_and_survives_a_dump() {
    let here = Sandbox::new();
    let text = here.ok("convert ~/puzzles/records/moves24.txt");
    assert_eq!(here.ok("convert 0765+42+2e21bd0f+93"), text);
    assert_eq!(
        here.write("d", here.ok("convert 0765+42+2E21BD0F+93 --to dump")).ok("convert d"),
        text
    );
}

#[test]
fn printed_barriers_come_only_with_the_flag() {
    let here = Sandbox::new();
    let barriers =
        |flag| here.ok(&format!("convert C123+40+00F00FFF+31 {flag}")).matches("diagonal").count();
    assert_eq!((barriers(""), barriers("--barriers")), (0, 2));
}

#[test]
fn a_file_of_ids_gives_a_row_for_each() {
    let here = Sandbox::new();
    here.write("ids", "0765+42+00F00FFF+93\n0765+42+00+93\n7650+42+11224455+C9\n");
    let found = rows(&here.run("batch ids").exits(1).out);
    let expected = ["0765+42+00F00FFF+93|solved", "7650+42+11224455+C9|solved", "line 2|error"];
    assert_eq!(cells(&found, "query status"), expected);
    here.run("solve ids").exits(1).warns("ricochet batch");
}

#[test]
fn a_wall_on_the_border_never_wraps_to_the_far_edge() {
    let here = Sandbox::new();
    here.write("level", "board:3,3;v3,0;v0,1;h1,3;h1,0;rr0,0;tr2,2;");
    assert_eq!(here.ok("convert level"), "3 3\nrobot R 1 1\ngoal R 3 3\n");
}

#[test]
fn a_dump_refuses_what_it_cannot_hold() {
    let here = Sandbox::new();
    for (name, why) in
        [("three-goals", "one goal"), ("crowd", "5 robots"), ("deal-barriers", "barriers")]
    {
        here.run(&format!("convert ~/puzzles/examples/{name}.txt --to dump")).exits(1).warns(why);
    }
}

#[test]
fn a_damaged_dump_says_what_is_wrong() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let with_stated_size = |size: u32| {
        let mut bytes = BASE64_STANDARD.decode(DUMP.split('!').nth(3).unwrap()).unwrap();
        bytes[..4].copy_from_slice(&size.to_be_bytes());
        let (base64, mut crc) = (BASE64_STANDARD.encode(bytes), flate2::Crc::new());
        crc.update(base64.as_bytes());
        format!("!DriftingDroids_game!{:08X}!{base64}!", crc.sum())
    };
    let here = Sandbox::new();
    for (dump, why) in [
        (DUMP.replace("AAAAi3", "AAAAi4"), "checksum"),
        (DUMP[..60].into(), "cut off"),
        (with_stated_size(10), "inflates beyond its stated size"),
        (with_stated_size(u32::MAX), "which no board has"),
    ] {
        here.write("d", dump).run("solve d").exits(1).warns(why);
    }
}

#[test]
fn what_people_have_gives_its_length_however_it_was_saved() {
    let names = "own-drawing.txt lisbon.rr ry-link.txt ry-pink.txt ry-save.txt ry-share.txt ry-size.txt \
                 vector-barrier.lp with-rules.lp title-year.txt block-comment.lp";
    let here = Sandbox::new().with(names);
    for (name, moves) in names.split(' ').zip([2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 3]) {
        let clean = here.read(name);
        for text in
            [format!("\u{feff}{}", clean.replace('\n', "  \r\n")), clean.replace('\n', "\r"), clean]
        {
            assert_eq!(here.write("p", text).json("p")["cost"], moves, "{name}");
        }
    }
}

#[test]
fn a_printed_board_can_be_pasted_back() {
    let here = Sandbox::new();
    for position in ["puzzle.txt", "645F+42+4411F03C+C9 --barriers", "~/puzzles/examples/tiny.txt"]
    {
        for layout in ["course", "compact"] {
            here.write("screen", here.ok(&format!("{position} --board {layout}")));
            let sorted = |text: String| {
                text.lines().map(String::from).collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(
                sorted(here.ok("convert screen")),
                sorted(here.ok(&format!("convert {position}")))
            );
        }
    }
}

#[test]
fn clingo_programs_keep_their_facts() {
    let program = "#const n=3.\n%* pos(blue,2,1).\n*%\ndim(1..n). initial_pos(red,1,1).\n#show move/3.\n\
                   1 { move(R,D,t) : robot(R), dir(D,_,_) } 1.\nbarrier(1,1,1,0;3,2,0,1). dir(east,1,0).\n\
                   available_target(red,moon,2,2). target(red,3,2).\n:- goon(t).\n";
    let expected = "3 3\nrobot R 1 1\nvertical_wall 1 1.5\nhorizontal_wall 2.5 3\ntarget R 2 2 moon\ngoal R 2 3\n";
    assert_eq!(Sandbox::new().write("p", program).ok("convert p"), expected);
}

#[test]
fn a_board_that_only_lists_its_targets_leaves_the_choice() {
    let here = Sandbox::new();
    let facts = "dim(1..3).\nrobot(red;blue).\ninitial_pos(red ,1, 1). initial_pos(blue,3,3).\n\
                 available_target(red , moon, 1, 3). available_target(blue, gear, 1, 1).\n";
    here.write("p", facts).run("p").exits(1).warns("no goal").warns("red-moon");
    assert_eq!(here.ok("p --goal red-moon --format moves"), "RS\n");
    let all = rows(&here.ok("batch p --all-targets"));
    assert_eq!(cells(&all, "query"), ["goal=blue-target", "goal=red-moon"]);
    assert_eq!(cells(&all, "cost"), ["3", "1"]);
}

#[test]
fn printed_tiles_are_known_without_the_walls_inside_their_centre() {
    let (here, id) = (Sandbox::new(), "0765+42+2E21BD0F+93");
    let text = here.ok(&format!("convert {id}"));
    let inner = ["l_wall 8 8.5", "l_wall 9 8.5", "l_wall 8.5 8", "l_wall 8.5 9"];
    let kept: Vec<_> =
        text.lines().filter(|line| !inner.iter().any(|it| line.ends_with(it))).collect();
    assert_eq!(kept.len(), text.lines().count() - 4);
    assert_eq!(here.write("p", kept.join("\n")).ok("convert p --to id").trim(), id);
}

#[test]
fn one_map_shows_the_first_robot_on_each_cell() {
    let here = Sandbox::new();
    here.write("p", "1 4 robot A 1 1 robot B 1 4");
    assert_eq!(here.ok("p -visualize_accessibility"), "Reachable by any robot:\n  0  1  1  0\n");
}

#[test]
fn real_roboyard_links_are_read_and_other_domains_are_not() {
    let here = Sandbox::new().with("ry-web-link.txt ry-play-link.txt other-domain.pddl");
    assert_eq!(here.json("solve ry-web-link.txt")["cost"], 2);
    assert_eq!(here.json("solve ry-play-link.txt")["cost"], 2);
    here.run("solve other-domain.pddl").exits(1).warns("domain");
}

#[test]
fn a_conversion_keeps_the_targets_and_the_barriers_to_come() {
    let here = Sandbox::new().with("listed-targets.lp");
    here.write("t.txt", here.ok("convert listed-targets.lp"));
    let all = |file| here.ok(&format!("solve {file} --all-targets --threads 1"));
    assert_eq!(all("t.txt"), all("listed-targets.lp"));
    here.write("deal.txt", here.ok("convert 6F1C+43+C9EAFA0A+57"));
    let with_barriers = here.ok("convert 6F1C+43+C9EAFA0A+57 --barriers");
    assert_eq!(here.ok("convert deal.txt --barriers"), with_barriers);
    here.run("solve puzzle.txt --barriers").exits(0).warns("no barriers to add");
}

#[test]
fn a_logic_program_is_refused_where_clingo_would_derive_another_board() {
    let here =
        Sandbox::new().with("include.lp mirror.lp robot-rule.lp target-rule.lp dim-from-2.lp");
    for (name, line) in
        [("include", 2), ("mirror", 3), ("robot-rule", 2), ("target-rule", 2), ("dim-from-2", 1)]
    {
        here.run(&format!("solve {name}.lp")).exits(1).warns(&format!("error: line {line}:"));
    }
    let with = |more: &str| {
        here.write("p.lp", format!("dim(1..4). pos(red,1,1). target(red,2,1).\n{more}\n"));
        here.run("solve p.lp --format moves")
    };
    for derived in [
        "{ barrier(2,1,east) }.",
        "1 { a ; pos(blue,3,1) : dim(4) } 1 :- dim(1).",
        "barrier(2,1,east) | barrier(1,2,east).",
        "barrier(2,1,east) ; other(1).",
        "barrier(2,1,east) : dim(9).",
        "dim(X+1) :- dim(X), X < 9.",
        "dim(6).",
        "#program step(t). barrier(2,1,east).",
        "#external barrier(2,1,east). [true]",
        "#const east=west. barrier(2,1,east).",
        "barrier(I+1,J,east) :- barrier(I,J,east).",
    ] {
        with(derived).exits(1).warns("error: line 2:");
    }
    for harmless in [
        "barrier(I+1,J,west ) :- barrier(I,J,east ), dim(I), dim(J), dim(I+1).",
        "1 { move(R,T) : pos(R,_,_), dim(T) } 1. pos(R,X,Y,0) :- pos(R,X,Y).",
        ":~ move(R,T). [1,T]",
        "%* a %* nested *% barrier(1,1,east). *%",
        "#program step(t). a(t). #program base.",
        "#external barrier(1,1,east). #show a/1.",
    ] {
        assert_eq!(with(&format!("{harmless} barrier(2,1,east).")).exits(0).out, "RE\n");
    }
}
