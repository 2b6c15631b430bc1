//! The search for large boards: branch only where robots meet. Besides the core and the schedule, it needs
//! `tables` for its cuts, and `beams` to try its plans. `docs/search.md` has the proof.
//!
//! Most moves on a large board end at a wall, whatever the other robots do. If two robots can each rest on
//! 100 cells that way, the plain search may visit 10,000 states. This one *walks* each robot alone, to 200
//! *rests*, and pairs only those that share a track. There one robot can slide against the other, which is
//! a *meeting*. If A takes 3 moves to its rest and B takes 2, the meeting costs 3 + 2 + 1.
//!
//! In the *relaxed* game, robots pass through each other or stop against each other as they please. Each of
//! the `rounds` lists its solutions within a limit. If there are none, the real game has none either.
//! Otherwise their `duties` become the `plans` that bound a search by the real rules.
//!
//! | Word | Meaning | File |
//! |---|---|---|
//! | Group | Robots that have met, each on its *anchor*: the cell of its last meeting | `group` |
//! | Main, side group | One with the goals' robots, and one of helpers alone | `sides` |
//! | Graph | A round's groups, with the meetings that lead from one to the next | `graph`, `register` |
//! | End | A group that walls alone bring home | `register`, `near_ends` |
//! | Cut | A reason to drop a rest or a meeting | `cuts`, `filter` |

mod blocks;
mod chain;
mod cuts;
mod duties;
mod expansion;
mod filter;
mod graph;
mod group;
mod method;
mod near_ends;
mod pairing;
mod part;
mod plans;
mod pool;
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
