//! Finds what it really costs to bring the robot of a single goal to each track.
//!
//! A side group is of use only once that robot has come to it. A rook gets anywhere in few moves, so
//! most side groups would be kept for a visit that cannot be afforded. A *survey* is a round under the
//! rook bound alone, which notes the cheapest rest of that robot on each track.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::cuts::Cut;
use super::graph::{Done, Graph, Window};
use super::rest::Rest;
use super::terrain::Terrain;
use super::workers::Workers;
use crate::Stop;
use crate::limits::Charge;
use crate::robots::search::core::Tracks;
use crate::robots::search::schedule::Pace;
use crate::robots::search::tables::{Tables, saturate};

/// Making a table takes about as long as trying one rest for this many cells.
const CELLS_PER_TRY: usize = 2;

pub struct Survey {
    rook_bound: Tables,
    /// The slot of the goal's robot.
    owner: usize,
    /// For each track, the least cost of a rest on it.
    costs: Vec<AtomicU8>,
    pace: Pace,
    _charge: Charge,
}

impl Survey {
    /// Whether the game has one named goal and two helpers, and `work` would pay for a table.
    pub fn is_worth(terrain: &Terrain, work: usize) -> bool {
        let has_sides = terrain.main != 0 && terrain.start.len() > 2;
        terrain.game.goals.len() == 1 && has_sides && work > Self::fee_of_table(terrain)
    }

    pub fn new(terrain: &Terrain) -> Result<Self, Stop> {
        let tracks = terrain.crossings.numbers();
        Ok(Self {
            _charge: terrain.budget.charge(tracks)?,
            rook_bound: terrain.tables.rooks_alone(),
            owner: terrain.main.trailing_zeros() as usize,
            costs: (0..tracks).map(|_| AtomicU8::new(u8::MAX)).collect(),
            pace: Pace::default(),
        })
    }

    /// The work of turning a round into a table.
    pub fn fee_of_table(terrain: &Terrain) -> usize {
        terrain.grid().len() / CELLS_PER_TRY
    }

    /// The next round, if its limit is below `proven` and it should take less than `work`.
    pub fn next_round(&self, terrain: &Terrain, proven: u32, work: usize) -> Option<Graph> {
        let least = self.rook_bound.rook_table(0)[terrain.start[self.owner] as usize];
        let limit = self.pace.next_limit(least + 1, terrain.budget.threads());
        let is_due = limit < proven && self.pace.forecast(limit) < work as f64;
        is_due
            .then(|| Graph::new(terrain, Window { proven: limit, limit, of_interest: 0, slack: 0 }))
    }

    /// Expands some groups. `None` if there were none left.
    pub fn pass(
        &mut self,
        graph: &mut Graph,
        terrain: &Terrain,
        workers: &Workers,
    ) -> Result<Option<Done>, Stop> {
        let note = |cost: u32, rests: &[Rest]| {
            for rest in rests.iter().filter(|rest| usize::from(rest.slot) == self.owner) {
                let cost = saturate(cost + u32::from(rest.moves));
                for track in terrain.crossings.track_of[rest.cell as usize] {
                    let least = &self.costs[track as usize];
                    if least.load(Relaxed) > cost {
                        least.fetch_min(cost, Relaxed);
                    }
                }
            }
        };
        let done = graph.pass(terrain, &self.rook_bound, &note, workers)?;
        if done.is_none() {
            self.pace.note_finished(graph.window.limit, graph.work);
        }
        Ok(done)
    }

    /// The table for [`Terrain::surveyed_contact`], by the last round that was finished.
    pub fn surveyed_contact(&self, terrain: &Terrain) -> Result<Vec<u8>, Stop> {
        let to_goal = self.rook_bound.rook_table(0);
        let past_limit = self.pace.last_limit().map_or(0, |limit| limit + 1);
        let cost = |stop: u32, axis: usize| {
            let track = terrain.crossings.track_of[stop as usize][axis];
            let rest = u32::from(self.costs[track as usize].load(Relaxed));
            let after = to_goal[stop as usize];
            // Take a way on which the robot rests on the track, slides to the stop, and goes on as a rook. If
            // it is within the survey's limit, the survey has seen that rest, so it costs `surveyed` or more.
            // If not, it costs `unsurveyed` or more. So the lesser of the two holds either way.
            let surveyed = rest + 1 + after + terrain.faults.of(Cut::SurveyedTrack);
            let unsurveyed =
                past_limit + terrain.faults.of(Cut::UnsurveyedTrack) * u32::from(u8::MAX);
            let as_rook = terrain.from_start[0][stop as usize].max(1) + after;
            surveyed.min(unsurveyed).max(as_rook)
        };
        terrain.table_of_stops(&cost)
    }
}
