//! Tells by its content what a file holds, and hands it to that format's reader.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use crate::error::Checked;
use crate::limits::{Budget, Charge};
use crate::maze::{self, Legend, Maze};
use crate::robots::{self, Deal, Puzzle};
use crate::text::{self, Line, Source, Words};
use crate::{Error, Kind, Limits};

/// How much of a file is read to tell its format. Titles and comments must end within it.
const HEAD_BYTES: u64 = 256 << 10;
/// The longest text that is held whole, which is any but a list of a maze's walls.
const MAX_TEXT_BYTES: usize = 2 << 30;

#[derive(Clone, Copy)]
enum Format {
    Robots(robots::format::Format),
    WallList,
    Maze(maze::format::Format),
}

/// A file whose format is known, and which has yet to be read to its end.
///
/// ```
/// use ricochet::{Input, Kind, Limits};
///
/// let input = Input::open("A title\r\n1;2\r\n0;1;Brick\r\n".as_bytes())?;
/// assert_eq!(input.kind(), Kind::Maze);
/// assert_eq!(input.maze(&Limits::new())?.cols(), 2);
/// # Ok::<(), ricochet::Error>(())
/// ```
pub struct Input<'a> {
    head: Vec<u8>,
    /// `None` if the head is all that there is.
    rest: Option<Box<dyn Read + Send + 'a>>,
    format: Format,
    legend: Legend,
}

impl<'a> Input<'a> {
    /// Reads the opening of UTF-8 text, of UTF-16 with a byte-order mark, or of a picture.
    pub fn open(reader: impl Read + Send + 'a) -> Result<Self, Error> {
        Self::open_with_legend(reader, Legend::default())
    }

    /// The same, with the meanings of a drawn maze's characters.
    pub fn open_with_legend(reader: impl Read + Send + 'a, legend: Legend) -> Result<Self, Error> {
        Self::open_boxed(Box::new(reader), legend)
    }

    fn open_boxed(reader: Box<dyn Read + Send + 'a>, legend: Legend) -> Result<Self, Error> {
        let (mut reader, mut head) = (text::decoded(reader), Vec::with_capacity(4096));
        let is_whole =
            reader.by_ref().take(HEAD_BYTES).read_to_end(&mut head)? < HEAD_BYTES as usize;
        let format = if maze::format::image::is_picture(&head) {
            Format::Maze(maze::format::Format::Image)
        } else if !is_whole && head.iter().all(|byte| b" \r\nSsAa".contains(byte)) {
            // No other format opens with so much that is empty.
            Format::Maze(maze::format::Format::Cells(maze::format::Cells::Blocks))
        } else {
            sniff(Source(&text::as_str(&head)), &legend)?
        };
        Ok(Self {
            head,
            rest: if is_whole { None } else { Some(Box::new(reader)) },
            format,
            legend,
        })
    }

    /// What the file holds.
    pub fn kind(&self) -> Kind {
        match self.format {
            Format::Robots(robots::format::Format::GameIds) => Kind::GameIds,
            Format::Robots(_) => Kind::Puzzle,
            Format::WallList | Format::Maze(_) => Kind::Maze,
        }
    }

    /// Reads the file's one puzzle. A maze, or a list of several game IDs, is an error.
    pub fn puzzle(self, limits: &Limits) -> Result<Puzzle, Error> {
        let Format::Robots(format) = self.format else {
            return Err(self.mistaken("this is a maze, not a robot puzzle"));
        };
        let budget = Budget::start(limits);
        let (bytes, _charge) = self.whole(&budget)?;
        format.parse(Source(&text::as_str(&bytes)), &budget)
    }

    /// Reads the file's game IDs. A bad one spoils its own line only.
    pub(crate) fn deals(self, limits: &Limits) -> Result<Vec<Line<Deal>>, Error> {
        let (bytes, _charge) = self.whole(&Budget::start(limits))?;
        Ok(robots::format::game_id::parse_lines(&text::as_str(&bytes)))
    }

    /// Reads the file's maze, which counts against the memory limit for as long as it lives.
    pub fn maze(self, limits: &Limits) -> Result<Maze, Error> {
        let budget = Budget::start(limits);
        match self.format {
            Format::Robots(_) => Err(self.mistaken("this is a robot puzzle, not a maze")),
            Format::WallList => maze::format::stream::read(self.head, self.rest, &budget),
            Format::Maze(format) => {
                let legend = self.legend;
                let (bytes, _charge) = self.whole(&budget)?;
                format.parse(&bytes, &legend, &budget)
            }
        }
    }

    /// Whether it is a drawing or a picture of a maze.
    #[cfg(feature = "batch")]
    pub(crate) fn is_drawn_maze(&self) -> bool {
        matches!(self.format, Format::Maze(format) if format != maze::format::Format::MovingAi)
    }

    /// Whether it is a picture, of a maze or not.
    #[cfg(feature = "batch")]
    pub(crate) fn is_picture(&self) -> bool {
        matches!(self.format, Format::Maze(maze::format::Format::Image))
    }

    /// Whether it is a grid of cells with no heading. `A` and `B` could name the columns of a table.
    #[cfg(feature = "batch")]
    pub(crate) fn is_bare_grid(&self) -> bool {
        use maze::format::Format::{Cells, ZerosAndHashes};
        matches!(self.format, Format::Maze(Cells(_) | ZerosAndHashes))
            && self.head.iter().all(|it| !it.is_ascii_alphabetic() || b"SEG".contains(it))
    }

    fn whole(self, budget: &Budget) -> Result<(Vec<u8>, Charge), Error> {
        const STEP: usize = 4 << 20;
        let (mut bytes, mut charge) = (self.head, budget.no_charge());
        let Some(mut rest) = self.rest else { return Ok((bytes, charge)) };
        while bytes.len() <= MAX_TEXT_BYTES {
            budget.check()?;
            charge.resize(bytes.len() + STEP)?;
            if rest.by_ref().take(STEP as u64).read_to_end(&mut bytes)? < STEP {
                return Ok((bytes, charge));
            }
        }
        Err(crate::Fault::new("the file is larger than the limit of 2 GiB").into())
    }

    fn mistaken(&self, message: &str) -> Error {
        if let Format::Maze(maze::format::Format::Image) = self.format {
            return crate::Fault::new(message).holding(self.kind()).into();
        }
        let head = text::as_str(&self.head);
        let source = Source(&head);
        let entries =
            text::size_if_any(source, |_| false).ok().flatten().map_or(&*head, |size| size.rest);
        let word = Words::new(entries).next().or_else(|| Words::new(&head).next());
        source.fault(word.unwrap_or(&head), message).holding(self.kind()).into()
    }
}

const FORMATS: &str = "a puzzle or a list of walls begins with its size, such as `16 16`. The other formats are \
    the printed board, game IDs, DriftingDroids dumps, Roboyard, ASP, PDDL and Lisbon's; and for mazes, \
    drawings with posts, box lines, `_` or `#`, 0/1 matrices, PNG, JPEG, GIF, BMP and Moving AI maps";

/// The first line that any format knows decides. Then comes a size with an entry below it, and then the
/// shape of the whole.
fn sniff(source: Source, legend: &Legend) -> Checked<Format> {
    // A text that a crash has padded with zeros, or UTF-16 without its mark, may well be meant as an input.
    let is_other_binary = || source.0.contains('\u{fffd}');
    source.check_is_text().map_err(|it| if is_other_binary() { it.in_no_format() } else { it })?;
    for line in text::lines(source.0).take_while(|line| !text::is_size_line(line)) {
        if maze::format::moving_ai::opens_map(line) {
            return Ok(Format::Maze(maze::format::Format::MovingAi));
        } else if let Some(format) = robots::format::Format::opened_by(source, line) {
            return Ok(Format::Robots(format));
        }
    }
    let is_entry = |words: Words| {
        robots::format::native::is_entry(words.clone()) || maze::format::plain::is_entry(words)
    };
    let size = text::size_if_any(source, is_entry);
    let has_entry = matches!(&size, Ok(Some(size)) if is_entry(Words::new(size.rest)));
    if !has_entry {
        if let Some(format) = maze::format::Format::like_a_board(source.0) {
            return Ok(Format::Maze(format));
        } else if let Some(format) = robots::format::Format::shaped_like(source.0) {
            return Ok(Format::Robots(format));
        } else if let Some(format) = maze::format::Format::shaped_like(source.0, legend) {
            return Ok(Format::Maze(format));
        } else if robots::format::game_id::are_all_spaced(source.0) {
            return Ok(Format::Robots(robots::format::Format::GameIds));
        } else if let Some(fault) = maze::format::fault_of_grid(source, legend) {
            return Err(fault);
        }
    }
    let unknown = |word| {
        source
            .fault(word, "this file is in none of the formats that are read")
            .help(FORMATS)
            .in_no_format()
    };
    let size = size?.ok_or_else(|| match source.0.trim() {
        "" => source.fault(&source.0[..0], "the file is empty"),
        text => unknown(Words::new(text).next().unwrap_or(text)),
    })?;
    let entries = Words::new(size.rest);
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    // A bad first entry must not send the file to the wrong reader, so keywords outrank numbers.
    let first_keyword = entries.clone().take(16).find_map(|word| {
        let is_wall = maze::format::plain::is_keyword(word);
        (is_wall || robots::format::native::keyword(word).is_some()).then_some(is_wall)
    });
    // Nor is any table of numbers a maze, or any text below two numbers a puzzle.
    let is_like = |word: &str| {
        robots::format::native::KEYWORDS.iter().chain(&["none", "brick", "adobe"]).any(|it| {
            strsim::jaro_winkler(&word.chars().take(20).collect::<String>().to_lowercase(), it)
                > 0.8
        })
    };
    if first_keyword.is_none()
        && entries.clone().nth(4).is_some()
        && !entries.clone().take(64).any(is_like)
    {
        return Err(unknown(size.text));
    } else if first_keyword.unwrap_or_else(|| entries.peek().is_none_or(is_number)) {
        return Ok(Format::WallList);
    }
    robots::check_size(size.rows, size.cols).map_err(|fault| source.locate(size.text, fault))?;
    Ok(Format::Robots(robots::format::Format::Native))
}

impl Puzzle {
    /// Reads a file in any supported format. For limits on the reading, use an [`Input`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path.as_ref(), |input| input.puzzle(&Limits::new()))
    }
}

impl Maze {
    /// Reads a file in any supported format. For limits or a legend, use an [`Input`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path.as_ref(), |input| input.maze(&Limits::new()))
    }
}

fn read_file<T>(path: &Path, take: impl FnOnce(Input) -> Result<T, Error>) -> Result<T, Error> {
    let read = || take(Input::open(File::open(path)?)?);
    read().map_err(|error| error.in_file(path))
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Input").field("kind", &self.kind()).finish_non_exhaustive()
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (input, limits) = (Input::open(text.as_bytes())?, Limits::new().threads(1));
        // In a file, a size alone is a maze. Here it is what an empty puzzle prints.
        if input.kind() == Kind::Maze && Words::new(text).count() == 2 {
            return robots::format::native::parse(Source(text), &Budget::start(&limits));
        }
        input.puzzle(&limits)
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Input::open(text.as_bytes())?.maze(&Limits::new().threads(1))
    }
}

/// Opens a file, or with `-` standard input.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
