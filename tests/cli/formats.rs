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
