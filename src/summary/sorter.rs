//! Takes rows in any order, and gives them back in the summary's.
//!
//! When the rows in memory fill their room, they are sorted and written to a temporary file as one
//! *run*. At the end the runs are merged.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use super::spool::{decode, encode};
use crate::Limits;
use crate::answer::Answer;
use crate::limits::{Budget, Charge};

/// About what a row holds in memory, with its texts.
const ROW_BYTES: usize = size_of::<Answer>() + 256;
/// The rows in memory take up to one part in this many of the memory limit.
const MEMORY_SHARE: u64 = 12;
/// Each run needs a buffer while they are merged, so runs must not be too short.
const LEAST_ROOM: u64 = 1 << 11;
const MOST_ROOM: u64 = 1 << 16;

pub(crate) struct Row {
    pub answer: Box<Answer>,
    /// Whether it is an earlier run's row that this one did not ask for.
    pub is_carried: bool,
    question: String,
}

impl Row {
    pub fn new(answer: Answer, is_carried: bool) -> Self {
        Self { question: answer.query.to_string(), answer: answer.into(), is_carried }
    }

    /// By file and question, except that scenarios keep the order of their lines.
    fn place(&self) -> impl Ord {
        let Answer { file, scenario, scenario_line, .. } = &*self.answer;
        (file, scenario, scenario_line, &self.question, self.answer.solver_name())
    }
}

impl Ord for Row {
    fn cmp(&self, other: &Self) -> Ordering {
        self.place().cmp(&other.place())
    }
}

impl PartialOrd for Row {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Row {}

pub(crate) struct Sorter {
    rows: Vec<Row>,
    /// The most rows that are held in memory.
    room: usize,
    file: Option<File>,
    /// Where each run begins in the file. Each has `room` rows.
    runs: Vec<u64>,
    charge: Charge,
}

impl Sorter {
    pub fn new(limits: &Limits) -> Self {
        let share = limits.stated_memory().unwrap_or(u64::MAX) / MEMORY_SHARE / ROW_BYTES as u64;
        Self::with_room(share.clamp(LEAST_ROOM, MOST_ROOM) as usize, limits)
    }

    pub fn with_room(room: usize, limits: &Limits) -> Self {
        let charge = Budget::start(limits).no_charge();
        Self { rows: Vec::new(), room, file: None, runs: Vec::new(), charge }
    }

    pub fn push(&mut self, row: Row) -> io::Result<()> {
        self.rows.push(row);
        if self.runs.is_empty() {
            // An answer is never turned away. If its charge is, that of the next row covers it.
            _ = self.charge.resize(self.rows.len() * ROW_BYTES);
        }
        if self.rows.len() == self.room { self.write_run() } else { Ok(()) }
    }

    /// Giving back other than `count` rows is an error, so that no summary is replaced by a part of it.
    pub fn finish(mut self, count: u64) -> io::Result<Sorted> {
        self.rows.sort_by(Row::cmp);
        let mut sources: Vec<Source> = vec![Box::new(self.rows.into_iter().map(Ok))];
        if let Some(file) = self.file.map(Rc::new) {
            for offset in self.runs {
                let mut run = BufReader::new(Run { file: Rc::clone(&file), offset });
                sources.push(Box::new((0..self.room).map(move |_| read_row(&mut run))));
            }
        }
        let first_rows = BinaryHeap::new();
        let mut sorted = Sorted { sources, first_rows, count, given: 0, _charge: self.charge };
        for source in 0..sorted.sources.len() {
            sorted.advance(source)?;
        }
        Ok(sorted)
    }

    fn write_run(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        self.runs.push(file.stream_position()?);
        self.rows.sort_by(Row::cmp);
        let mut out = BufWriter::new(file);
        for row in self.rows.drain(..) {
            out.write_all(&[row.is_carried.into()])?;
            encode(&row.answer, &mut out)?;
        }
        out.flush()
    }
}

type Source = Box<dyn Iterator<Item = io::Result<Row>>>;

/// The merged runs.
pub(crate) struct Sorted {
    sources: Vec<Source>,
    /// The next row of each source that has one, with the index of that source.
    first_rows: BinaryHeap<Reverse<(Row, usize)>>,
    count: u64,
    given: u64,
    _charge: Charge,
}

impl Sorted {
    pub fn next_row(&mut self) -> io::Result<Option<Row>> {
        match self.first_rows.pop() {
            Some(Reverse((row, source))) => {
                self.advance(source)?;
                self.given += 1;
                Ok(Some(row))
            }
            None if self.given == self.count => Ok(None),
            None => Err(io::Error::other(format!(
                "sorting gave {} of {} rows, so it was left as it is",
                self.given, self.count
            ))),
        }
    }

    fn advance(&mut self, source: usize) -> io::Result<()> {
        if let Some(row) = self.sources[source].next() {
            self.first_rows.push(Reverse((row?, source)));
        }
        Ok(())
    }
}

/// One of several readers of a file, each at its own place.
struct Run {
    file: Rc<File>,
    offset: u64,
}

impl Read for Run {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.offset))?;
        let len = file.read(buffer)?;
        self.offset += len as u64;
        Ok(len)
    }
}

fn read_row(reader: &mut impl Read) -> io::Result<Row> {
    let mut is_carried = [0];
    reader.read_exact(&mut is_carried)?;
    Ok(Row::new(decode(reader)?, is_carried == [1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn every_row_comes_back_in_order_on_both_sides_of_every_spill() {
        for room in 1..=5 {
            for count in 0..=4 * room + 1 {
                let sorted: Vec<_> =
                    (0..count).map(|it| (format!("{it:03}"), it % 3 == 0)).collect();
                let mut shuffled = sorted.clone();
                Dice::new(room as u64, count as u64).shuffle(&mut shuffled);
                let mut sorter = Sorter::with_room(room, &Limits::new());
                for (file, is_carried) in shuffled {
                    sorter
                        .push(Row::new(Answer { file, ..Answer::default() }, is_carried))
                        .unwrap();
                }
                let mut rows = sorter.finish(count as u64).unwrap();
                let rows = std::iter::from_fn(|| rows.next_row().unwrap());
                let found: Vec<_> = rows.map(|row| (row.answer.file, row.is_carried)).collect();
                assert_eq!(found, sorted, "{count} rows, with room for {room}");
            }
        }
    }
}
