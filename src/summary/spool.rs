//! An answer as bytes, for the rows that wait on disk.

use std::io::{self, Read, Write};

use crate::answer::Answer;

/// No UTF-8 text has this byte, so it can end a cell.
const END_OF_CELL: u8 = 0xff;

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
