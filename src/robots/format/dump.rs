//! DriftingDroids dumps: `!DriftingDroids_game!CRC!BASE64!`, around a length and a zlib stream.
//! `docs/formats.md` lists the inflated fields.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::Direction::{self, East, North, South, West};
use crate::Error;
use crate::error::{Checked, Fault};
use crate::robots::target::{COLOURS, colour_index};
use crate::robots::{Cell, Puzzle, Shape, Target};
use crate::text::{Source, lines, without_comment};

const MARKER: &str = "!DriftingDroids_game!";
const PLANES: [Direction; 4] = [North, East, South, West];
const SIDES: std::ops::RangeInclusive<u32> = 3..=100;
/// Well above a board of the greatest size with a target on every cell.
const MAX_INFLATED: u32 = 1 << 20;
const SHAPES: [Shape; 5] =
    [Shape::Circle, Shape::Triangle, Shape::Square, Shape::Hexagon, Shape::Vortex];
const ANY: u8 = u8::MAX;
const NO_CELL: u32 = u32::MAX;
const VORTEX: u8 = 4;

/// The text from `from` on, without comments, white space or a spreadsheet's padding.
fn joined(from: &str) -> impl Iterator<Item = char> {
    let data = lines(from).map(without_comment);
    data.flat_map(str::chars).filter(|&c| !c.is_whitespace() && !matches!(c, '"' | ',' | ';'))
}

/// The rest of `source` from the marker on, if that begins in `line`.
pub(super) fn start_in<'a>(source: Source<'a>, line: &str) -> Option<&'a str> {
    let data = without_comment(line);
    let mut starts = data.match_indices('!').map(|(_, mark)| &source.0[source.offset(mark)..]);
    let name = MARKER.trim_end_matches('!');
    starts.find(|from| joined(from).take(name.len()).collect::<String>().eq_ignore_ascii_case(name))
}

pub(super) fn parse(source: Source) -> Checked<Puzzle> {
    let from = lines(source.0).find_map(|line| start_in(source, line)).unwrap_or(source.0);
    let puzzle =
        inflate(&joined(from).collect::<String>()).and_then(|bytes| Fields(&bytes).puzzle());
    puzzle.map_err(|fault| source.locate(from, fault))
}

fn damaged(message: impl Into<String>) -> Box<Fault> {
    Fault::new(message).help("copy the whole dump again")
}

fn checksum(base64: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(base64.as_bytes());
    format!("{:08X}", crc.sum())
}

fn inflate(dump: &str) -> Checked<Vec<u8>> {
    let ["", _, stated_crc, base64, rest] = dump.splitn(5, '!').collect::<Vec<_>>()[..] else {
        return Err(damaged("the dump is cut off before its closing `!`"));
    };
    if rest.contains(MARKER) {
        return Err(Fault::new("the file holds more than one dump").help("give each its own file"));
    } else if !stated_crc.eq_ignore_ascii_case(&checksum(base64)) {
        return Err(damaged("the dump's checksum does not match its data"));
    }
    let packed = BASE64_STANDARD
        .decode(base64)
        .map_err(|e| damaged(format!("the dump is not base64: {e}")))?;
    let mut fields = Fields(&packed);
    let stated = fields.word()?;
    if stated > MAX_INFLATED {
        return Err(damaged(format!(
            "the dump states a size of {stated} bytes, which no board has"
        )));
    }
    let mut bytes = Vec::new();
    let read = ZlibDecoder::new(fields.0).take(u64::from(stated) + 1).read_to_end(&mut bytes);
    match read.map_err(|e| damaged(format!("the dump is cut off or does not inflate: {e}")))? as u32
    {
        size if size == stated => Ok(bytes),
        size if size < stated => Err(damaged(format!(
            "the dump is cut off: it inflates to {size} of its {stated} bytes"
        ))),
        _ => Err(damaged(format!("the dump inflates beyond its stated size of {stated} bytes"))),
    }
}

/// The bytes that have yet to be read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Checked<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("the dump's data is cut off"))
    }

    fn byte(&mut self) -> Checked<u8> {
        Ok(self.bytes(1)?[0])
    }

    fn word(&mut self) -> Checked<u32> {
        Ok(self.bytes(4)?.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)))
    }

    fn puzzle(&mut self) -> Checked<Puzzle> {
        if let version @ 1.. = self.byte()? {
            return Err(Fault::new(format!("the dump has version {version}, and only 0 is known")));
        }
        let (cols, rows, robots) = (self.word()?, self.word()?, self.byte()?);
        check_shape(rows, cols, robots.into())?;
        let mut puzzle = Puzzle::empty(rows.into(), cols.into())?;
        let cell = |number: u32| Cell::new(number / cols + 1, number % cols + 1);
        for &name in &COLOURS[..robots.into()] {
            puzzle.place_robot(name, cell(self.word()?))?;
        }
        let _stale_tiles = self.bytes(4)?;
        for side in PLANES {
            let plane = puzzle.board.cells().zip(self.bytes((rows * cols) as usize)?);
            plane
                .filter(|(_, wall)| **wall != 0)
                .for_each(|(cell, _)| puzzle.board_mut().add_wall(cell, side));
        }
        let printed_targets = self.word()? as usize;
        let mut targets = Fields(self.bytes(printed_targets.saturating_mul(6))?);
        // A lone target only repeats the goal, and printed tiles imply their own.
        if printed_targets > 1 && puzzle.tiles().is_none() {
            for _ in 0..printed_targets {
                let cell = cell(targets.word()?);
                let robot = COLOURS.get(usize::from(targets.byte()?)).copied();
                let shape = SHAPES.get(usize::from(targets.byte()?)).copied();
                puzzle.list_target(Target { robot, shape: shape.unwrap_or(Shape::Other), cell })?;
            }
        }
        let (goal, owner) = (self.word()?, self.byte()?);
        let name = COLOURS.get(usize::from(owner)).copied();
        if goal != NO_CELL && name.is_none() && owner != ANY {
            return Err(Fault::new(format!(
                "the dump's goal is for robot {owner}, which is no colour"
            )));
        } else if goal != NO_CELL {
            puzzle.place_goal(name, cell(goal))?;
        }
        Ok(puzzle)
    }
}

fn check_shape(rows: u32, cols: u32, robots: usize) -> Checked<()> {
    if !SIDES.contains(&rows) || !SIDES.contains(&cols) {
        Err(Fault::new(format!(
            "a dump holds sides of 3 to 100, and this board is {rows} by {cols}"
        )))
    } else if !(1..=COLOURS.len()).contains(&robots) {
        Err(Fault::new(format!("a dump holds 1 to 5 robots, and this puzzle has {robots}")))
    } else {
        Ok(())
    }
}

impl Puzzle {
    /// The puzzle as a DriftingDroids dump.
    ///
    /// A dump holds sides of 3 to 100, up to five robots, one goal and no barriers, and more is an
    /// error. Its robots are the first of `R`, `G`, `B`, `Y` and `S`: those with other letters take
    /// the colours that are left, in order.
    pub fn to_dump(&self) -> Result<String, Error> {
        check_shape(self.rows(), self.cols(), self.robots.len())?;
        if let goals @ 2.. = self.goals.len() {
            return Err(
                Fault::new(format!("a dump holds one goal, and this puzzle has {goals}")).into()
            );
        } else if !self.board.barriers.is_empty() {
            return Err(Fault::new("a dump cannot hold diagonal barriers").into());
        } else if self.must_turn {
            return Err(Fault::new("a dump cannot hold the turning rule").into());
        }
        let bytes = self.dump_fields();
        let mut packed = ZlibEncoder::new(
            (bytes.len() as u32).to_be_bytes().to_vec(),
            flate2::Compression::best(),
        );
        packed.write_all(&bytes)?;
        let base64 = BASE64_STANDARD.encode(packed.finish()?);
        Ok(format!("{MARKER}{}!{base64}!", checksum(&base64)))
    }

    /// The robots in the order of the colours that they have in a dump.
    fn robots_by_colour(&self) -> Vec<&crate::robots::Robot> {
        let colours = &COLOURS[..self.robots.len().min(COLOURS.len())];
        let mut others = self.robots.iter().filter(|robot| !colours.contains(&robot.name));
        let with_colour =
            |&colour| self.robots.iter().find(|it| it.name == colour).or_else(|| others.next());
        colours.iter().filter_map(with_colour).collect()
    }

    /// The robot that a colour's letter means: its namesake, or the one that has it in a dump.
    #[cfg(feature = "check")]
    pub(crate) fn robot_of_colour(&self, colour: char) -> char {
        let dumped = COLOURS.iter().zip(self.robots_by_colour()).find(|it| *it.0 == colour);
        dumped.filter(|_| self.index_of(colour).is_none()).map_or(colour, |it| it.1.name)
    }

    fn dump_fields(&self) -> Vec<u8> {
        let robots = self.robots_by_colour();
        let number = |cell| (self.board.index(cell) as u32).to_be_bytes();

        let mut bytes = vec![0];
        bytes.extend([self.cols(), self.rows()].map(u32::to_be_bytes).as_flattened());
        bytes.push(robots.len() as u8);
        bytes.extend(robots.iter().flat_map(|robot| number(robot.cell)));
        bytes.extend([0, 1, 2, 3]);
        for side in PLANES {
            bytes.extend(self.board.cells().map(|cell| u8::from(self.has_wall(cell, side))));
        }
        let goal = self.goals.first().map(|goal| {
            let owner = robots.iter().position(|robot| Some(robot.name) == goal.robot);
            [&number(goal.cell)[..], &owner.map_or([ANY, VORTEX], |owner| [owner as u8, 0])]
                .concat()
        });
        let target = |target: &Target| {
            let colour = colour_index(target.robot);
            let shape = SHAPES.iter().position(|&shape| shape == target.shape)?;
            Some(
                [&number(target.cell)[..], &[colour.map_or(ANY, |it| it as u8), shape as u8]]
                    .concat(),
            )
        };
        // Unless it can hold the listed targets, the goal is the one target of this custom board.
        let listed: Option<Vec<_>> = self.listed_targets.iter().map(target).collect();
        let targets =
            listed.filter(|it| it.len() > 1).unwrap_or_else(|| Vec::from_iter(goal.clone()));
        bytes.extend((targets.len() as u32).to_be_bytes());
        bytes.extend(targets.concat());
        bytes.extend(goal.unwrap_or_else(|| [&NO_CELL.to_be_bytes()[..], &[0, 0]].concat()));
        bytes.push(1);
        bytes
    }
}
