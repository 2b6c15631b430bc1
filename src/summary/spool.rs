//! An answer as bytes, for the rows that wait on disk.

use std::io::{self, Read, Write};

use crate::answer::{Answer, UserColumn};

/// No UTF-8 text has this byte, so it can end a cell.
const END_OF_CELL: u8 = 0xff;

/// Writes the cells as one piece, and then the user's own.
pub(super) fn encode(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    let mut cells = Vec::with_capacity(512);
    answer.try_for_each_cell(|_, _, cell| {
        cells.write_all(cell.as_bytes()).map(|()| cells.push(END_OF_CELL))
    })?;
    write_piece(&cells, out)?;
    write_number(answer.user_cells.0.len(), out)?;
    for (column, cell) in &answer.user_cells.0 {
        write_number(column.repeat as usize, out)?;
        write_piece(&column.title, out)?;
        write_piece(cell, out)?;
    }
    Ok(())
}

pub(super) fn decode(reader: &mut impl Read) -> io::Result<Answer> {
    let mut answer = Answer::default();
    let cells = read_piece(reader)?;
    for (column, cell) in Answer::COLUMNS.iter().zip(cells.split(|&byte| byte == END_OF_CELL)) {
        if !cell.is_empty() {
            answer
                .set_cell(column.name, &String::from_utf8_lossy(cell))
                .map_err(io::Error::other)?;
        }
    }
    for _ in 0..read_number(reader)? {
        let repeat = read_number(reader)? as u32;
        let column = UserColumn { repeat, title: read_piece(reader)?.into() };
        answer.user_cells.0.push((column, read_piece(reader)?));
    }
    Ok(answer)
}

fn write_number(number: usize, out: &mut impl Write) -> io::Result<()> {
    out.write_all(&number.to_ne_bytes())
}

fn read_number(reader: &mut impl Read) -> io::Result<usize> {
    let mut bytes = [0; size_of::<usize>()];
    reader.read_exact(&mut bytes).map(|()| usize::from_ne_bytes(bytes))
}

fn write_piece(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    write_number(bytes.len(), out)?;
    out.write_all(bytes)
}

fn read_piece(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; read_number(reader)?];
    reader.read_exact(&mut bytes).map(|()| bytes)
}
