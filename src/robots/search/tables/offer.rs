//! The one way to add a table to the bound, so that none is built unpaid or runs past a limit.
//!
//! An [`Offer`] states a table's fee and its size. Only [`Offer::build`] makes a [`Permit`], which
//! hands out that much room and no more. And the tables keep their entries in [`Pieces`], which only such
//! room can be filled with: a piece at a time, with a look at the limits before each.

use std::ops::Deref;

use super::Tables;
use crate::Stop;
use crate::limits::{Budget, Charge};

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

impl<'a> Permit<'a> {
    /// It is charged at once, so that a table that does not fit costs no time.
    pub fn room(&mut self, bytes: usize) -> Result<Room<'a>, Stop> {
        self.bytes_left =
            self.bytes_left.checked_sub(bytes).expect("the offer has stated these bytes");
        Ok(Room { budget: self.budget, charge: self.budget.charge(bytes)? })
    }
}

pub struct Room<'a> {
    budget: &'a Budget<'a>,
    charge: Charge,
}

impl Room<'_> {
    /// Makes `count` pieces on up to so many `threads`. A piece that takes more than some milliseconds
    /// has to look at the limits itself too.
    pub fn fill<T: Send>(
        self,
        count: usize,
        threads: usize,
        piece: &(dyn Fn(usize) -> Result<T, Stop> + Sync),
    ) -> Result<Pieces<T>, Stop> {
        let checked = |index| self.budget.check().and_then(|()| piece(index));
        let pieces = self.budget.team(threads).try_map(count, checked)?;
        Ok(Pieces { pieces, _charge: self.charge })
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
