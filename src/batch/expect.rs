//! Checks rows against known answers.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use crate::answer::{Answer, Claim, Key, Question};
use crate::units::count;
use crate::{Error, summary};

#[derive(Default)]
pub(super) struct Expected {
    by_path: HashMap<Key, Claim>,
    /// `None` where files of one name disagree.
    by_name: HashMap<Key, Option<Claim>>,
    /// A table without queries speaks for every row of a file.
    has_queries: bool,
    pub agreement: Agreement,
}

/// How a run's rows compare with the answers that were expected.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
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
        let mut expected = Self::default();
        summary::read_each(path, false, &mut |answer, layout| {
            expected.has_queries = layout.has_queries;
            for question in answer.possible_question().iter().chain([&answer.query]) {
                let (claim, [by_path, by_name]) =
                    (answer.claim(), expected.keys(&answer.file, question));
                let named = expected.by_name.entry(by_name).or_insert_with(|| Some(claim.clone()));
                named.take_if(|known| known.contradicts(&claim));
                named.iter_mut().for_each(|known| known.tighten(&claim));
                expected.by_path.entry(by_path).or_insert_with(|| claim.clone()).tighten(&claim);
            }
            Ok(())
        })?;
        Ok(expected)
    }

    /// Counts the row, and returns what was expected if the row contradicts that.
    pub fn judge(&mut self, answer: &Answer) -> Option<&Claim> {
        let (found, [by_path, by_name]) = (answer.claim(), self.keys(&answer.file, &answer.query));
        let known = self.by_path.get(&by_path).or_else(|| self.by_name.get(&by_name)?.as_ref());
        match known {
            None => self.agreement.unlisted += 1,
            Some(known) if known.contradicts(&found) => self.agreement.contradicted += 1,
            Some(known) if found.confirms(known) => self.agreement.confirmed += 1,
            Some(_) => self.agreement.undecided += 1,
        }
        known.filter(|known| known.contradicts(&found))
    }

    fn keys(&self, file: &str, question: &Question) -> [Key; 2] {
        let question =
            if self.has_queries { question.of_cost_alone() } else { Question::default() };
        let by_path = Key::new(file, &question);
        [by_path.clone(), by_path.by_name()]
    }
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
