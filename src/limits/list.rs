//! A list that is charged as it grows, for what a reader collects from a file of any length.

use super::{Budget, Charge, Stop};

/// It is charged, and the clock is read, once for so many items.
const STEP: usize = 1024;

pub(crate) struct ChargedList<'a, T> {
    pub items: Vec<T>,
    budget: &'a Budget<'a>,
    charge: Charge,
}

impl<'a, T> ChargedList<'a, T> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { items: Vec::new(), budget, charge: budget.no_charge() }
    }

    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        if self.items.len() % STEP == STEP - 1 {
            self.budget.check()?;
            self.charge.grow(STEP * size_of::<T>())?;
        }
        self.items.push(item);
        Ok(())
    }
}
