//! Feeds one parser, named by the variable `PARSER`. Nothing may panic, a fault must point into its
//! line, and whatever is read must be written and read again unchanged.
#![no_main]

#[path = "../../src/cli/mod.rs"]
mod cli;

use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use ricochet::maze::{Maze, Query, Router, Scenario};
use ricochet::robots::{Options, Puzzle, Solution};
use ricochet::{Error, Input, Kind, Limits};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
/// Larger inputs are read, but not solved or written.
const MOST_CELLS: u32 = 2000;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let after = |opening: &str| [opening.as_bytes(), data].concat();
    let result = match PARSER.as_str() {
        "puzzle" | "walls" => input(data),
        "game_id" => input(&after("0765+42+2E21BD0F+93\n")).and(input(data)),
        "dump" => input(&dump(data)).and(input(&after("!DriftingDroids_game!"))),
        "roboyard" => input(&after("h0,0;\n")),
        "asp" => input(&after("dim(1).\n")),
        "map" => input(&after("type octile\n")),
        "scenarios" => Scenario::read_all(data).map(drop),
        "queries" => queries(data),
        "transcript" => {
            _ = String::from_utf8_lossy(data).parse::<Solution>();
            command(data, &["check --memory-limit 1GiB puzzles/course/puzzle1.txt --from FILE"])
        }
        "summary" => command(
            data,
            &[
                "report FILE --baseline FILE --plot FILE.svg",
                "batch mazes/tiny.txt --threads 1 --memory-limit 1GiB --expect FILE",
            ],
        ),
        other => panic!("no parser is called {other}"),
    };
    if let Err(Error::Invalid(fault)) = result {
        assert!(fault.place.iter().all(|it| it.line > 0 && it.text.get(it.span.clone()).is_some()));
    }
});

fn input(data: &[u8]) -> Result<(), Error> {
    let limits = Limits::new().threads(1).memory(4 << 20).time(Duration::from_millis(2));
    let input = Input::open(data)?;
    match input.kind() {
        Kind::Maze => {
            let maze = input.maze(&limits)?;
            if maze.rows() * maze.cols() <= MOST_CELLS {
                assert_eq!(maze.to_string().parse::<Maze>().unwrap().to_string(), maze.to_string());
                Router::new(&maze).route(&Query::new(), &limits).unwrap();
            }
        }
        Kind::GameIds => {
            for deal in input.deals(&limits)?.into_iter().filter_map(|line| line.item.ok()) {
                assert_eq!(deal.to_string().parse::<Puzzle>().unwrap(), deal.puzzle());
            }
        }
        _ => {
            let puzzle = input.puzzle(&limits)?;
            if puzzle.rows() * puzzle.cols() <= MOST_CELLS {
                assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
                puzzle.solve(&Options::new().max_moves(3), &limits).unwrap();
            }
        }
    }
    Ok(())
}

fn queries(data: &[u8]) -> Result<(), Error> {
    for query in Query::read_all(data)?.into_iter().filter_map(|line| line.item.ok()) {
        assert_eq!(query.to_string().parse::<Query>().unwrap(), query);
    }
    Ok(())
}

/// Wraps fields as a dump, since no fuzzer would guess the checksum.
fn dump(fields: &[u8]) -> Vec<u8> {
    let length = (fields.len() as u32).to_be_bytes().to_vec();
    let mut packed = flate2::write::ZlibEncoder::new(length, flate2::Compression::none());
    packed.write_all(fields).unwrap();
    let (base64, mut crc) = (BASE64_STANDARD.encode(packed.finish().unwrap()), flate2::Crc::new());
    crc.update(base64.as_bytes());
    format!("!DriftingDroids_game!{:08X}!{base64}!", crc.sum()).into()
}

fn command(data: &[u8], commands: &[&str]) -> Result<(), Error> {
    let file = FOLDER.path().join("input").display().to_string();
    std::fs::write(&file, data)?;
    for command in commands {
        let words = ["ricochet"].into_iter().chain(command.split(' '));
        cli::run(words.map(|word| word.replace("FILE", &file).into()).collect());
    }
    Ok(())
}
