//! Puzzles and mazes as they stand in a link: their text, deflated with a checksum, in base64.
//!
//! A maze's walls would be most of that. So its text leaves them out, and a zero byte follows, and then a
//! byte for each cell with the kinds of its east and south walls.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use ricochet::maze::Wall;
use ricochet::{Direction, Error};

use crate::{Document, maze};

const WALLS: [Wall; 4] = [Wall::Carbon, Wall::None, Wall::Brick, Wall::Adobe];
/// Far more than the text of any board that the page takes.
const MOST_BYTES: u64 = 16 << 20;

pub fn pack(document: Document) -> Result<String, Error> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    match document {
        Document::Puzzle(text) => packer.write_all(text.as_bytes())?,
        Document::Maze(text) => {
            let maze = maze::read(&text)?;
            let is_wall = |line: &&str| WALLS.iter().any(|wall| line.ends_with(wall.name()));
            let others: Vec<_> = text.lines().filter(|line| !is_wall(line)).collect();
            write!(packer, "{}\0", others.join("\n"))?;
            let kind = |cell, side| {
                WALLS.iter().position(|&wall| wall == maze.wall(cell, side)).unwrap_or(0) as u8
            };
            let byte = |cell| kind(cell, Direction::East) | kind(cell, Direction::South) << 2;
            packer.write_all(&Vec::from_iter((0..maze.rows() * maze.cols()).map(byte)))?;
        }
    }
    Ok(BASE64_URL_SAFE_NO_PAD.encode(packer.finish()?))
}

/// The text, which has yet to be read.
pub fn unpack(packed: String) -> Result<String, Error> {
    let damaged = || Error::Usage("this link is damaged or cut short".into());
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    let mut unpacker = ZlibDecoder::new(&deflated[..]).take(MOST_BYTES);
    unpacker.read_to_end(&mut bytes).map_err(|_| damaged())?;
    let Some(end) = bytes.iter().position(|&byte| byte == 0) else {
        return Ok(String::from_utf8_lossy(&bytes).into());
    };
    let text = String::from_utf8_lossy(&bytes[..end]);
    let (size, marks) = text.split_once('\n').unwrap_or((&text, ""));
    let cols: u64 = size.rsplit(' ').next().and_then(|it| it.parse().ok()).ok_or_else(damaged)?;
    let mut whole = format!("{size}\n").into_bytes();
    for (cell, &byte) in (0u64..).zip(&bytes[end + 1..]) {
        for (step, kind) in [(1, byte & 3), (cols, byte >> 2 & 3)].into_iter().filter(|it| it.1 > 0)
        {
            writeln!(whole, "{cell} {} {}", cell.saturating_add(step), WALLS[usize::from(kind)])?;
        }
    }
    whole.extend(marks.as_bytes());
    Ok(String::from_utf8_lossy(&whole).into())
}
