//! The one way to add a table to the bound, so that none is built unpaid or runs past a limit.
//!
//! An [`Offer`] states a table's fee and its size. The tables keep their entries in [`Pieces`], which only a
//! [`Permit`] makes, and only [`Offer::build`] has one. It makes no more bytes than the offer has stated,
//! and looks at the limits before each piece.

use std::ops::Deref;

use super::Tables;
use crate::Stop;
use crate::limits::{Budget, Charge, Team};

type Build<'a> = Box<dyn FnOnce(&Tables, &mut Permit) -> Result<(), Stop> + Send + 'a>;

pub struct Offer<'a> {
    /// As `--explain` shows it.
    pub name: &'static str,
    pub fee: usize,
    bytes: usize,
    build: Build<'a>,
}

impl<'a> Offer<'a> {
    /// The `fee` is for `bytes` of table, which are all that `build` may keep.
    pub(super) fn new(
        name: &'static str,
        fee: usize,
        bytes: usize,
        build: impl FnOnce(&Tables, &mut Permit) -> Result<(), Stop> + Send + 'a,
    ) -> Self {
        Self { name, fee, bytes, build: Box::new(build) }
    }

    pub fn build(self, tables: &Tables, budget: &Budget) -> Result<(), Stop> {
        (self.build)(tables, &mut Permit { budget, bytes_left: self.bytes })
    }
}

pub struct Permit<'a> {
    pub budget: &'a Budget<'a>,
    bytes_left: usize,
}

impl Permit<'_> {
    /// Makes `count` pieces of so many `bytes` in all, with this `team`. A piece that takes more
    /// than some milliseconds has to look at the limits itself too.
    pub fn make<T: Send>(
        &mut self,
        bytes: usize,
        count: usize,
        team: Team,
        piece: &(dyn Fn(usize) -> Result<T, Stop> + Sync),
    ) -> Result<Pieces<T>, Stop> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).expect("the offer has stated them");
        let _charge = self.budget.charge(bytes)?;
        let checked = |index| self.budget.check().and_then(|()| piece(index));
        Ok(Pieces { pieces: team.try_map(count, checked)?, _charge })
    }
}

pub struct Pieces<T> {
    pieces: Vec<T>,
    _charge: Charge,
}

impl<T> Deref for Pieces<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.pieces
    }
}
