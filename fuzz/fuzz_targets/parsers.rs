//! Feeds one parser, named by the variable `PARSER`. Nothing may panic, a fault must point into its
//! line, and whatever is read must be written and read again unchanged.
#![no_main]

use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use ricochet::batch::Batch;
use ricochet::check::Checker;
use ricochet::maze::{Maze, Query, Router};
use ricochet::report::Report;
use ricochet::robots::{Options, Puzzle, Solution};
use ricochet::{Error, Input, Kind, Limits};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
/// Larger inputs are read, but not solved or written.
const MOST_CELLS: u32 = 2000;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let after = |opening: &str| [opening.as_bytes(), data].concat();
    let result = match PARSER.as_str() {
        "puzzle" | "walls" | "board" | "lisbon" | "posts" | "cells" => input(data),
        "pddl" => input(&after("(define ")),
        "png" => input(&with_checksums(data)),
        "jpg" | "gif" | "bmp" => input(data),
        "game_id" => input(&after("0765+42+2E21BD0F+93\n")).and(input(data)),
        "dump" => input(&dump(data)).and(input(&after("!DriftingDroids_game!"))),
        "roboyard" => input(&after("h0,0;\n")).and(input(&after("roboyard://open?data="))),
        "asp" => input(&after("dim(1).\n")),
        "map" => input(&after("type octile\n")),
        "scenarios" => Query::read_scenarios(data).map(drop),
        "queries" => in_batch(data, |batch, file| batch.queries = Some(file)),
        "transcript" => {
            _ = String::from_utf8_lossy(data).parse::<Solution>();
            let puzzle = include_str!("../../puzzles/course/puzzle1.txt").parse().unwrap();
            Checker::puzzle(&puzzle, Default::default(), &Limits::new())
                .map(|mut it| _ = it.judge(data))
        }
        "summary" => summary(data),
        other => panic!("no parser is called {other}"),
    };
    if let Err(Error::Invalid(fault)) = result {
        assert!(
            fault.line() != Some(0)
                && fault.excerpt().is_none_or(|(text, span)| text.get(span).is_some())
        );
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
        Kind::GameIds => in_batch(data, |batch, file| batch.paths = vec![file])?,
        _ => {
            let puzzle = input.puzzle(&limits)?;
            if puzzle.rows() * puzzle.cols() <= MOST_CELLS {
                let again: Puzzle = puzzle.to_string().parse().unwrap();
                assert_eq!(again.to_string(), puzzle.to_string());
                // The targets that a file lists are all that the project's text leaves out.
                if again.targets() == puzzle.targets() {
                    assert_eq!(again, puzzle);
                }
                again.solve(&Options::new().max_moves(3), &limits).unwrap();
            }
        }
    }
    Ok(())
}

/// Runs a batch that is given the data as a file.
fn in_batch(data: &[u8], give: fn(&mut Batch, PathBuf)) -> Result<(), Error> {
    let (file, mut batch) = (FOLDER.path().join("input"), Batch::new(["mazes/tiny.txt"]));
    std::fs::write(&file, data)?;
    give(&mut batch, file);
    batch.puzzle_question.max_moves = Some(1);
    batch.run(&Limits::new().threads(1), |_| {}).map(drop)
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

/// Mends the checksum of each chunk, and puts the signature in front.
fn with_checksums(mut chunks: &[u8]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    while let Some((&length, rest)) = chunks.split_first_chunk() {
        let Some((chunk, rest)) = rest.split_at_checked(u32::from_be_bytes(length) as usize + 4)
        else {
            break;
        };
        let mut crc = flate2::Crc::new();
        crc.update(chunk);
        file.extend([&length, chunk, &crc.sum().to_be_bytes()].concat());
        chunks = rest.get(4..).unwrap_or_default();
    }
    file
}

fn summary(data: &[u8]) -> Result<(), Error> {
    in_batch(data, |batch, file| batch.expect = Some(file))?;
    let file = FOLDER.path().join("input");
    let mut report = Report::read(std::slice::from_ref(&file))?;
    report.compare_with(&file)?;
    report.table("input").and(report.svg("size")).map(drop)
}
