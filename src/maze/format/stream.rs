//! Reads a list of walls on several threads, without ever holding the file.
//!
//! Each thread takes the next chunk of whole lines, parses it alone, and waits for its turn to
//! apply the entries. They are applied in file order, so the first fault is always the one found,
//! and it is `plain` that describes it.

use std::io::Read;
use std::sync::{Condvar, Mutex, PoisonError};

use fearless_simd::Level;

use super::clean;
use super::plain::{self, Entry, Item, Refusal};
use crate::Error;
use crate::hardware::dispatch;
use crate::limits::{Budget, Charge, locked};
use crate::maze::Maze;
use crate::maze::shape::Shape;
use crate::text::{self, Source, find_size};

/// Small enough to stay in a core's cache from the read to the parse.
const CHUNK: usize = 256 << 10;
/// Beyond this many threads, reading is what takes the time.
const MOST_THREADS: usize = 8;

/// `head` is the opening of the file, with the size in it, and `rest` is whatever follows.
pub(crate) fn read(
    head: Vec<u8>,
    rest: Option<Box<dyn Read + Send + '_>>,
    budget: &Budget,
) -> Result<Maze, Error> {
    // Each byte that is not UTF-8 becomes one `?`, so that offsets in the text hold for the bytes.
    let pieces = head.utf8_chunks();
    let opening: String =
        pieces.flat_map(|it| [it.valid(), &"???"[..it.invalid().len()]]).collect();
    let source = Source(&opening);
    let size = find_size(source, plain::is_entry)?;
    let shape =
        Shape::new(size.rows, size.cols).map_err(|fault| source.locate(size.text, fault))?;
    let entries_start = source.offset(size.rest);
    let lines = text::lines(&opening[..entries_start]).count() - 1;

    let team = budget.team(if rest.is_some() { MOST_THREADS } else { 1 });
    let chunks = Mutex::new(Chunks { carried: head[entries_start..].to_vec(), rest, taken: 0 });
    let assembly = Assembly { maze: Ok(Maze::closed(shape, budget)?), applied: 0, lines };
    let (assembly, turn_ended) = (Mutex::new(assembly), Condvar::new());
    let level = Level::new();
    team.run(|| {
        let (mut buffer, mut entries, mut charge) = (Vec::new(), Vec::new(), budget.no_charge());
        loop {
            let Some((number, filled)) = locked(&chunks).next(&mut buffer, &mut charge, budget)
            else {
                return;
            };
            let chunk = filled
                .map(|len| (&buffer[..len], parse(level, &buffer[..len], shape, &mut entries)));
            let turn = turn_ended.wait_while(locked(&assembly), |it| it.applied != number);
            let mut turn = turn.unwrap_or_else(PoisonError::into_inner);
            turn.apply(chunk, &entries);
            turn_ended.notify_all();
            if turn.maze.is_err() {
                return;
            }
        }
    });
    let mut maze = assembly.into_inner().unwrap_or_else(PoisonError::into_inner).maze?;
    maze.mirror();
    Ok(maze)
}

struct Chunks<'a> {
    /// What has been read, and is in no chunk yet.
    carried: Vec<u8>,
    rest: Option<Box<dyn Read + Send + 'a>>,
    taken: usize,
}

impl Chunks<'_> {
    /// The next chunk's number, and how much of `buffer` it fills.
    fn next(
        &mut self,
        buffer: &mut Vec<u8>,
        charge: &mut Charge,
        budget: &Budget,
    ) -> Option<(usize, Result<usize, Error>)> {
        if self.rest.is_none() && self.carried.is_empty() {
            return None;
        }
        self.taken += 1;
        Some((self.taken - 1, self.fill(buffer, charge, budget)))
    }

    fn fill(
        &mut self,
        buffer: &mut Vec<u8>,
        charge: &mut Charge,
        budget: &Budget,
    ) -> Result<usize, Error> {
        let Some(mut rest) = self.rest.take() else {
            *buffer = std::mem::take(&mut self.carried);
            return Ok(buffer.len());
        };
        let mut len = self.carried.len();
        buffer.resize(buffer.len().max(len), 0);
        buffer[..len].copy_from_slice(&self.carried);
        self.carried.clear();
        loop {
            budget.check()?;
            if buffer.len() < len + CHUNK {
                // The entries of a chunk take less room than its text.
                charge.resize(2 * (len + CHUNK))?;
                buffer.resize(len + CHUNK, 0);
            }
            let start = len;
            len += match rest.read(&mut buffer[start..start + CHUNK]) {
                Ok(0) => return Ok(len),
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            // A CR that ends what was read may be half of a line end.
            let whole = &buffer[start..len - usize::from(buffer[len - 1] == b'\r')];
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', whole) {
                self.carried.extend(&buffer[start + last + 1..len]);
                self.rest = Some(rest);
                return Ok(start + last + 1);
            }
        }
    }
}

/// Fills `entries`, and returns the number of lines, or `None` if one of them is no wall.
fn parse(level: Level, mut text: &[u8], shape: Shape, entries: &mut Vec<Entry>) -> Option<usize> {
    entries.clear();
    let mut lines = 0;
    loop {
        let known = entries.len();
        text = dispatch!(level, simd => clean::parse(simd, text, shape, entries));
        lines += entries.len() - known;
        if text.is_empty() {
            return Some(lines);
        }
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let keep = |item| match item {
            Item::Wall(entry) => {
                entries.push(entry);
                Ok(())
            }
            _ => Err(Refusal::Other(Error::Usage(String::new()))),
        };
        plain::parse(Source(&text::as_str(&text[..end])), shape, keep).ok()?;
        let line_end = if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
        (text, lines) = (text.get(end + line_end..).unwrap_or_default(), lines + 1);
    }
}

struct Assembly {
    maze: Result<Maze, Error>,
    applied: usize,
    /// The lines above the next chunk.
    lines: usize,
}

impl Assembly {
    fn apply(&mut self, chunk: Result<(&[u8], Option<usize>), Error>, entries: &[Entry]) {
        self.applied += 1;
        let Ok(maze) = &mut self.maze else { return };
        let applied = chunk.and_then(|(text, lines)| {
            // Only the plain reader holds a wall against the solid cells above it.
            let (lines, sides) = (lines.filter(|_| maze.solid.is_empty()), &mut maze.sides[..]);
            if let Some(lines) =
                lines.filter(|_| entries.iter().all(|entry| entry.apply(sides).is_ok()))
            {
                return Ok(lines);
            }
            // Applying an entry twice does no harm.
            let text = &text::as_str(text);
            let applied = plain::parse(Source(text), maze.shape, |item| item.apply(maze));
            match applied {
                Err(Error::Invalid(fault)) => Err(fault.below(self.lines).into()),
                applied => applied.map(|()| text::lines(text).count()),
            }
        });
        match applied {
            Ok(lines) => self.lines += lines,
            Err(error) => self.maze = Err(error),
        }
    }
}
