//! Checks rows against known answers.

use std::path::Path;
use std::{fmt, io};

use crate::Error;
use crate::answer::{Answer, Claim, Key, Question};
use crate::summary::{Index, Reference};
use crate::units::count;

pub(super) struct Expected {
    known: Reference,
    by_path: Index,
    by_name: Index,
    pub agreement: Agreement,
}

/// How a run's rows compare with the answers that were expected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Agreement {
    /// Proven, and the same.
    pub confirmed: u64,
    /// One of the two must be wrong.
    pub contradicted: u64,
    /// One side has only bounds, which the other keeps within.
    pub undecided: u64,
    /// Rows of which nothing was expected.
    pub unlisted: u64,
}

impl Expected {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let known = Reference::read(path)?;
        let by_path = known.index(|_, row, question| Some(key(&known, row, question)))?;
        let by_name = known.index(|_, row, question| Some(key(&known, row, question).by_name()))?;
        Ok(Self { known, by_path, by_name, agreement: Agreement::default() })
    }

    /// Counts the row, and returns what was expected if the row contradicts that.
    pub fn judge(&mut self, row: &Answer) -> io::Result<Option<Claim>> {
        let (found, known) = (row.claim(), self.claim_about(key(&self.known, row, &row.query))?);
        match &known {
            None => self.agreement.unlisted += 1,
            Some(known) if known.contradicts(&found) => self.agreement.contradicted += 1,
            Some(known) if found.confirms(known) => self.agreement.confirmed += 1,
            Some(_) => self.agreement.undecided += 1,
        }
        Ok(known.filter(|known| known.contradicts(&found)))
    }

    /// What the rows about the file say together. Failing those, the rows about files of its name, if they agree.
    fn claim_about(&self, key: Key) -> io::Result<Option<Claim>> {
        let has_path = self.by_path.places(&key).len() > 0;
        let places =
            if has_path { self.by_path.places(&key) } else { self.by_name.places(&key.by_name()) };
        let mut known: Option<Claim> = None;
        for place in places {
            let claim = self.known.rows.at(place)?.claim();
            match &mut known {
                Some(known) if !has_path && known.contradicts(&claim) => return Ok(None),
                Some(known) => known.tighten(&claim),
                None => known = Some(claim),
            }
        }
        Ok(known)
    }
}

fn key(known: &Reference, row: &Answer, question: &Question) -> Key {
    known.key(&row.file, &question.of_cost_alone())
}

impl Agreement {
    /// Whether there were rows, and none of them was among the expected ones.
    pub fn matches_nothing(&self) -> bool {
        self.unlisted > 0 && self.confirmed + self.contradicted + self.undecided == 0
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} confirmed, {} contradicted",
            count(self.confirmed),
            count(self.contradicted)
        )?;
        let others = [(self.undecided, "open on one side"), (self.unlisted, "not listed")];
        let mut others = others.into_iter().filter(|&(number, _)| number > 0);
        others.try_for_each(|(number, words)| write!(f, ", {} {words}", count(number)))
    }
}
