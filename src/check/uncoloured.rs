//! An output without the codes that colour it on a terminal.

use std::io::{self, Read};

use anstream::adapter::StripBytes;

pub(super) struct Uncoloured<R> {
    reader: R,
    stripper: StripBytes,
}

impl<R: Read> Uncoloured<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, stripper: StripBytes::new() }
    }
}

impl<R: Read> Read for Uncoloured<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.reader.read(buffer)?;
            // A binary file stays as it is, to be known as one.
            if len == 0 || buffer[..len].contains(&0) {
                return Ok(len);
            }
            let text = self.stripper.strip_next(&buffer[..len]).collect::<Vec<_>>().concat();
            if !text.is_empty() {
                buffer[..text.len()].copy_from_slice(&text);
                return Ok(text.len());
            }
        }
    }
}
