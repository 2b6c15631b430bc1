//! Meetings.

mod chain;
mod cuts;
mod duties;
mod filter;
mod graph;
mod group;
mod method;
mod pairing;
mod plans;
mod register;
mod rest;
mod rounds;
mod scope;
mod sides;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod tuning;
mod turning;
mod walk;
mod workers;
mod zone_filter;

pub use method::meetings;
pub use tuning::MeetingTuning;
