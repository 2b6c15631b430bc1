//! Where the drivers hand in their rows.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use super::journal::Journal;
use super::{Rows, locked};
use crate::cli::machine::INTERRUPT;
use crate::cli::summary::Row;

pub struct Ledger(Mutex<Pages>);

struct Pages {
    rows: Rows,
    kept: usize,
    /// The first failed write ends the run, since all later work would be lost.
    journal: Result<Journal>,
}

impl Ledger {
    pub fn new(journal: Journal) -> Self {
        Self(Mutex::new(Pages { rows: Vec::new(), kept: 0, journal: Ok(journal) }))
    }

    pub fn record(&self, row: Row) {
        let mut pages = locked(&self.0);
        if let Ok(Err(error)) = pages.journal.as_mut().map(|journal| journal.append(&row)) {
            pages.journal = Err(error);
            INTERRUPT.cancel();
        }
        pages.rows.push(row.into());
    }

    /// Adds rows that an earlier run has already written.
    pub fn keep(&self, rows: Rows) {
        if !rows.is_empty() {
            let mut pages = locked(&self.0);
            pages.kept += rows.len();
            pages.rows.extend(rows);
        }
    }

    /// The rows, how many of them were kept, and their journal.
    pub fn close(self) -> Result<(Rows, usize, Journal)> {
        let Pages { rows, kept, journal } =
            self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((rows, kept, journal.context("the run was stopped, and --resume will go on from here")?))
    }
}
