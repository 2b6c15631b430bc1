//! A table that a run is held against: an earlier summary, or another program's answers. `--expect` and
//! `--baseline` both find a row's counterparts here.

use std::io;
use std::path::Path;

use super::read::{read_foreign, read_summary};
use super::store::{Index, Store};
use crate::answer::{Answer, Key, Question};
use crate::table::Reader;
use crate::{Error, Limits};

#[derive(Debug)]
pub(crate) struct Reference {
    pub rows: Store,
    /// A table without queries speaks for every question about a file.
    has_queries: bool,
}

impl Reference {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (reader, mut rows) = (Reader::open(path)?, Store::new(&Limits::new()));
        let has_queries = reader.header.has("query");
        let take = &mut |row| Ok(rows.push(row)?);
        match reader.header.has("status") {
            true => read_summary(reader, take).map(drop),
            false => read_foreign(reader, take),
        }
        .map_err(|error| error.in_file(path))?;
        rows.seal(&mut |_| {})?;
        Ok(Self { rows, has_queries })
    }

    /// What a question about a file is matched by, on either side.
    pub fn key(&self, file: &str, question: &Question) -> Key {
        Key::new(file, &if self.has_queries { question.clone() } else { Question::default() })
    }

    /// The numbers of its rows, by the key that `key_of` gives for each question that a row may answer.
    pub fn index(
        &self,
        key_of: impl Fn(usize, &Answer, &Question) -> Option<Key>,
    ) -> io::Result<Index> {
        let mut index = Index::default();
        for (number, row) in self.rows.rows().enumerate() {
            let row = row?;
            let with_barriers = row.doubts.barriers.then(|| row.query.with_barriers(true));
            for question in with_barriers.iter().chain([&row.query]) {
                key_of(number, &row, question).inspect(|key| index.add(key, number));
            }
        }
        Ok(index.sorted())
    }
}
