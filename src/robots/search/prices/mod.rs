//! Prices on stops.

mod bound;
mod method;
#[cfg(test)]
mod tests;
mod training;
mod ways;

pub use method::PricedSearch;
