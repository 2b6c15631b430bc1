//! A list of rows that may be larger than the memory. The first rows are held, and the rest wait in a
//! temporary file at 8 bytes of memory each.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use crate::Limits;
use crate::answer::{Answer, Doubts, UserCells};
use crate::limits::{Budget, Charge, locked};

/// About what a row holds in memory, with its texts and its line.
const ROW_BYTES: usize = size_of::<Answer>() + 512;
/// The rows in memory take up to one part in this many of the memory limit, and are within these numbers.
const MEMORY_SHARE: u64 = 24;
const LEAST_ROOM: u64 = 1 << 10;
const MOST_ROOM: u64 = 1 << 15;
/// Rows go to the file in pieces of this size.
const PIECE_BYTES: usize = 1 << 18;

#[derive(Debug)]
pub(crate) struct Spool {
    /// Each with its line in the summary, or nothing if that has not been made.
    held: Vec<(Box<Answer>, Box<[u8]>)>,
    room: usize,
    file: Option<Mutex<File>>,
    /// The bytes in the file, and those that are to follow them.
    written: u64,
    pending: Vec<u8>,
    /// Where each of the later rows ends among those bytes.
    ends: Vec<u64>,
    charge: Charge,
}

impl Spool {
    pub fn new(limits: &Limits) -> Self {
        let share = limits.stated_memory().unwrap_or(u64::MAX) / MEMORY_SHARE / ROW_BYTES as u64;
        Self::with_room(share.clamp(LEAST_ROOM, MOST_ROOM) as usize, limits)
    }

    fn with_room(room: usize, limits: &Limits) -> Self {
        let (held, file, written, pending, ends) = Default::default();
        Self { held, room, file, written, pending, ends, charge: Budget::start(limits).no_charge() }
    }

    pub fn len(&self) -> usize {
        self.held.len() + self.ends.len()
    }

    pub fn push(&mut self, row: Answer) -> io::Result<()> {
        self.push_with_line(row.into(), Box::default())
    }

    /// Both come in boxes, so that a thread can make those before it takes a lock.
    pub fn push_with_line(&mut self, row: Box<Answer>, line: Box<[u8]>) -> io::Result<()> {
        if self.held.len() < self.room {
            self.held.push((row, line));
        } else {
            encode(&row, &mut self.pending)?;
            self.ends.push(self.written + self.pending.len() as u64);
        }
        // An answer is never turned away. If its charge is, that of the next row covers it.
        _ = self.charge.resize(self.held.len() * ROW_BYTES + size_of_val(&*self.ends));
        if self.pending.len() >= PIECE_BYTES {
            let file = match &self.file {
                Some(file) => file,
                None => self.file.insert(tempfile::tempfile()?.into()),
            };
            let mut file = locked(file);
            file.seek(SeekFrom::Start(self.written))?;
            file.write_all(&self.pending)?;
            self.written += self.pending.len() as u64;
            self.pending.clear();
        }
        Ok(())
    }

    pub fn at(&self, place: usize) -> io::Result<Cow<'_, Answer>> {
        let Some(later) = place.checked_sub(self.held.len()) else {
            return Ok(Cow::Borrowed(&self.held[place].0));
        };
        let start = later.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut bytes = vec![0; (self.ends[later] - start) as usize];
        match self.file.as_ref().filter(|_| start < self.written).map(locked) {
            Some(mut file) => file.seek(SeekFrom::Start(start)).and(file.read_exact(&mut bytes))?,
            None => (&self.pending[(start - self.written) as usize..]).read_exact(&mut bytes)?,
        }
        decode(&bytes).map(Cow::Owned)
    }

    /// Freeing many rows takes a twentieth of a batch of small ones, so that is left to a new thread.
    pub fn free(self, limits: &Limits) {
        if self.held.len() > LEAST_ROOM as usize && limits.thread_count() > 1 {
            // If no thread can be had, they are dropped here.
            _ = std::thread::Builder::new().spawn(move || drop(self.held));
        }
    }

    /// A row's line, if it is at hand.
    pub fn line_at(&self, place: usize) -> Option<&[u8]> {
        self.held.get(place).map(|(_, line)| &**line).filter(|line| !line.is_empty())
    }

    /// The places of the rows, in the summary's order.
    ///
    /// It is a merge sort. As many rows as there is room for are sorted into a *run*, of which only the
    /// places are kept.
    pub fn sorted(&self, limits: &Limits) -> io::Result<Vec<u32>> {
        const ROWS_PER_TASK: usize = 1 << 10;
        let keyed = |place: u32| io::Result::Ok((order(&*self.at(place as usize)?), place));
        let mut runs = Vec::new();
        for first in (0..self.len() as u32).step_by(self.room) {
            let places = Vec::from_iter(first..(self.len() as u32).min(first + self.room as u32));
            let tasks: Vec<_> = places.chunks(ROWS_PER_TASK).collect();
            let sort = |task: usize| {
                let mut sorted =
                    tasks[task].iter().copied().map(keyed).collect::<io::Result<Vec<_>>>()?;
                sorted.sort();
                io::Result::Ok(sorted)
            };
            let pieces = Budget::start(limits).team(tasks.len()).try_map(tasks.len(), sort)?;
            // This sort finds the pieces, and only merges them.
            let mut run: Vec<_> = pieces.iter().flatten().collect();
            run.sort();
            runs.push(run.iter().map(|it| it.1).collect::<Vec<_>>().into_iter());
        }
        if runs.len() == 1 {
            return Ok(runs.into_iter().flatten().collect());
        }
        // The heap has the next row of each run.
        let (mut heap, mut used_up) = (BinaryHeap::new(), Vec::from_iter(0..runs.len()));
        let mut sorted = Vec::with_capacity(self.len());
        loop {
            for run in used_up.drain(..) {
                heap.extend(runs[run].next().map(keyed).transpose()?.map(|it| Reverse((it, run))));
            }
            let Some(Reverse(((_, place), run))) = heap.pop() else { return Ok(sorted) };
            sorted.push(place);
            used_up.push(run);
        }
    }
}

/// By file and question, except that scenarios keep the order of their lines.
fn order(row: &Answer) -> impl Ord + use<> {
    let Answer { file, scenario, scenario_line, query, solver, threads, .. } = row;
    (file.clone(), scenario.clone(), *scenario_line, query.to_string(), solver.clone(), *threads)
}

fn encode(row: &Answer, out: &mut Vec<u8>) -> io::Result<()> {
    let mut cells = Vec::with_capacity(Answer::COLUMNS.len());
    row.try_for_each_cell(|_, _, cell| {
        cells.push(cell.to_string());
        io::Result::Ok(())
    })?;
    Ok(serde_json::to_writer(out, &(cells, &row.user_cells, row.doubts))?)
}

fn decode(bytes: &[u8]) -> io::Result<Answer> {
    let (cells, user_cells, doubts): (Vec<String>, UserCells, Doubts) =
        serde_json::from_slice(bytes)?;
    let mut row = Answer { user_cells, doubts, ..Answer::default() };
    for (column, cell) in Answer::COLUMNS.iter().zip(cells).filter(|it| !it.1.is_empty()) {
        row.set_cell(column.name, &cell).map_err(io::Error::other)?;
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn every_row_comes_back_in_order_from_memory_the_buffer_and_the_file() {
        for room in 1..=5 {
            for count in 0..=4 * room + 1 {
                let name = |number| format!("{number:03}{}", "x".repeat(PIECE_BYTES / 5));
                let sorted: Vec<_> = (0..count).map(name).collect();
                let mut shuffled = sorted.clone();
                Dice::new(room as u64, count as u64).shuffle(&mut shuffled);
                let mut spool = Spool::with_room(room, &Limits::new());
                for file in shuffled.clone() {
                    spool.push(Answer { file, ..Answer::default() }).unwrap();
                }
                let file = |place: u32| spool.at(place as usize).unwrap().file.clone();
                assert!((0..count as u32).map(file).eq(shuffled));
                let found: Vec<_> =
                    spool.sorted(&Limits::new()).unwrap().into_iter().map(file).collect();
                assert!(found == sorted, "{count} rows, with room for {room}");
            }
        }
    }
}
