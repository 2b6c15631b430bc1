//! Prices on stops.

mod bound;
mod method;
#[cfg(test)]
mod tests;
mod training;
mod tuning;
mod ways;

pub use method::priced;
pub use tuning::PriceTuning;
