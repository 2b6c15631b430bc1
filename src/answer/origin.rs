//! Where an input came from: its name, its fingerprint, and its part of a batch.

use std::fmt;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use web_time::Instant;

use xxhash_rust::xxh3::Xxh3Default;

use crate::error::Fault;
use crate::maze::Legend;
use crate::{Error, Input};

/// What an [`Answer`](super::Answer) says of the file that was asked about.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The path, as text that no spreadsheet runs.
    pub file: String,
    /// The fingerprint of its bytes.
    pub input_hash: Fingerprint,
    /// The time that it took to read.
    pub parse_seconds: Duration,
}

impl Origin {
    /// Opens `reader` for `take`, and notes what went through it.
    pub fn read<T>(
        path: &Path,
        reader: impl Read + Send,
        legend: Legend,
        take: impl FnOnce(Input) -> Result<T, Error>,
    ) -> Result<(T, Self), Error> {
        let (started, mut reader) = (Instant::now(), Fingerprinted::new(reader));
        let taken = take(Input::open_with_legend(&mut reader, legend)?)?;
        let (input_hash, parse_seconds) = (reader.fingerprint(), started.elapsed());
        Ok((taken, Self { file: file_cell(path), input_hash, parse_seconds }))
    }
}

/// A path as text that no spreadsheet runs, with `/` between its folders on every system. Bytes that
/// are not UTF-8 are escaped, to stay apart.
pub(crate) fn file_cell(path: &Path) -> String {
    let mut text = String::new();
    for piece in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text.push_str(&piece.valid().replace(MAIN_SEPARATOR, "/"));
        text.extend(piece.invalid().escape_ascii().map(char::from));
    }
    if crate::text::is_formula(&text) { format!("./{text}") } else { text }
}

/// The path that a stored cell stands for. Releases up to 0.3.0 wrote `\` between folders on Windows,
/// so that is what it means, unless a file here has it in its name.
pub(crate) fn path_in_cell(cell: &str) -> PathBuf {
    let is_separator = cell.contains('\\') && !Path::new(cell).exists();
    if is_separator { cell.replace('\\', "/").into() } else { cell.into() }
}

/// The density in a name such as `puzzle-64x64-r4-g1-d0.07-s1-00000.txt`, as the generator gives it.
pub(crate) fn density_in_name(file: &str) -> Option<super::Number> {
    let name = file.rsplit(['/', '\\']).next()?;
    let mut tags = name.split('-').skip(1).filter_map(|tag| tag.strip_prefix('d'));
    tags.find(|tag| tag.starts_with("0.") || ["0", "1"].contains(tag))?.parse().ok()
}

/// The 64-bit XXH3 of an input's bytes. Its prefix, `xxh3:`, keeps it text in a spreadsheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "xxh3:{:016x}", self.0)
    }
}

impl FromStr for Fingerprint {
    type Err = Error;

    /// Any other text stands for an input that is like no other.
    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.split_once(':').and_then(|(_, it)| u64::from_str_radix(it, 16).ok());
        Ok(Self(digits.unwrap_or_else(|| xxhash_rust::xxh3::xxh3_64(text.as_bytes()))))
    }
}

/// A reader or a writer that fingerprints what passes through it.
pub(crate) struct Fingerprinted<T> {
    inner: T,
    hasher: Xxh3Default,
}

impl<T> Fingerprinted<T> {
    pub fn new(inner: T) -> Self {
        Self { inner, hasher: Xxh3Default::new() }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint(self.hasher.digest())
    }
}

impl<R: Read> Read for Fingerprinted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&len| self.hasher.update(&buffer[..len]))
    }
}

impl<W: io::Write> io::Write for Fingerprinted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&len| self.hasher.update(&bytes[..len]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// One of several parts of a batch's inputs. It is parsed from `2/8`, and displayed as `2 of 8`,
/// which no spreadsheet takes for a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    /// How many parts there are.
    pub count: u32,
    /// Which this is, from 1.
    pub number: u32,
}

impl Shard {
    /// The sorted inputs are dealt out in turn, so that neighbours of like size are spread evenly.
    pub fn has(self, index: usize) -> bool {
        index % self.count as usize + 1 == self.number as usize
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (number, count) = text.split_once('/').or_else(|| text.split_once("of"))?;
            let (number, count) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        Ok(read().ok_or_else(|| Fault::new("write I/N with I from 1 to N, such as 2/8"))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.number, self.count)
    }
}
