//! Answers that wait on disk, so that a run of any length stays within its memory.

use std::cmp::Ordering;
use std::io::{self, Read, Write};

use extsort::{ExternalSorter, PushExternalSorter, Sortable};

use crate::Limits;
use crate::answer::Answer;
use crate::limits::{Budget, Charge};

/// No UTF-8 text has this byte, so it can end a cell.
const END_OF_CELL: u8 = 0xff;
/// About what a row holds in memory, with its texts.
const ROW_BYTES: usize = size_of::<Answer>() + 256;

/// Writes the length, and then the cells.
pub(super) fn encode(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(512);
    bytes.extend([0; 8]);
    answer.try_for_each_cell(|_, cell| {
        bytes.write_all(cell.as_bytes()).map(|()| bytes.push(END_OF_CELL))
    })?;
    let len = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&len.to_le_bytes());
    out.write_all(&bytes)
}

pub(super) fn decode(reader: &mut impl Read) -> io::Result<Answer> {
    let (mut len, mut answer) = ([0; 8], Answer::default());
    reader.read_exact(&mut len)?;
    let mut bytes = vec![0; u64::from_le_bytes(len) as usize];
    reader.read_exact(&mut bytes)?;
    for (column, cell) in Answer::COLUMNS.iter().zip(bytes.split(|&byte| byte == END_OF_CELL)) {
        if !cell.is_empty() {
            answer
                .set_cell(column.name, &String::from_utf8_lossy(cell))
                .map_err(io::Error::other)?;
        }
    }
    Ok(answer)
}

pub(super) struct Row {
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
    fn order(&self, other: &Self) -> Ordering {
        fn place(row: &Row) -> impl Ord {
            (&row.answer.file, &row.answer.scenario, row.answer.scenario_line, &row.question)
        }
        place(self).cmp(&place(other))
    }
}

impl Sortable for Row {
    fn encode<W: Write>(&self, out: &mut W) -> io::Result<()> {
        out.write_all(&[self.is_carried.into()]).and_then(|()| encode(&self.answer, out))
    }

    fn decode<R: Read>(reader: &mut R) -> io::Result<Self> {
        let mut is_carried = [0];
        reader.read_exact(&mut is_carried)?;
        Ok(Self::new(decode(reader)?, is_carried == [1]))
    }
}

/// Takes rows in any order, and gives them back in the summary's.
pub(super) struct Sorter {
    rows: PushExternalSorter<Row, fn(&Row, &Row) -> Ordering>,
    /// How many more rows will fit in memory beside those that are there.
    room: usize,
    charge: Charge,
}

impl Sorter {
    pub fn new(limits: &Limits) -> Self {
        /// Each segment on disk is an open file, so the largest allow some sixty million rows.
        const SEGMENT_ROWS: [u64; 2] = [1 << 13, 1 << 16];
        let share = limits.stated_memory().unwrap_or(u64::MAX) / 12 / ROW_BYTES as u64;
        let room = share.clamp(SEGMENT_ROWS[0], SEGMENT_ROWS[1]) as usize;
        let rows = ExternalSorter::new().with_segment_size(room).pushed_by(Row::order as _);
        Self { rows, room, charge: Budget::start(limits).no_charge() }
    }

    pub fn push(&mut self, row: Row) -> io::Result<()> {
        // An answer is never turned away. If its charge is, the next row's is tried.
        if self.room > 0 && self.charge.grow(ROW_BYTES).is_ok() {
            self.room -= 1;
        }
        self.rows.push(row)
    }

    pub fn finish(self) -> io::Result<impl Iterator<Item = io::Result<Row>>> {
        self.rows.done()
    }
}
