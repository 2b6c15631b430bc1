//! The children of a state in the beam over meetings.
//!
//! Each robot that matters is walked alone, as far as the guide finds that promising. Wherever two can
//! rest on one track, one may slide against the other. A child is kept only if its moves can really be
//! played: the blocker's first and then the mover's, or the other way round.

use super::attempt::{Attempt, SlotMove};
use super::estimator::Estimator;
use super::rank::{Rank, cut_off};
use super::tolls::TollGuide;
use super::tuning::{
    MARGIN, MEETINGS_PER_PLACE, MOVES_PER_MARGIN, TRIES_PER_WORK, WORK_OF_SETTING_UP,
    WORK_PER_CHILD,
};
use super::walk::{Rest, Walks};
use crate::limits::{Budget, ChargedVec, Tab};
use crate::robots::search::core::{Game, State};
use crate::{Direction, Stop};

/// On each track, the nearest few robots that have not moved are enough to choose from.
const IDLE_PER_TRACK: usize = 4;
/// The walks from the start go everywhere, up to this many rests in all. Then they follow the guide.
const MOST_FREE_RESTS: usize = 1 << 20;

pub struct Child {
    pub state: State,
    /// Its parent's index in the beam's trail, and the moves from there.
    pub parent: u32,
    pub moves: Vec<SlotMove>,
    /// Its own index there, once it is expanded.
    pub place: u32,
    /// From the beam's start.
    pub cost: u32,
    pub rank: Rank,
    /// A bit for each slot that has moved since the beam's start.
    pub moved: u32,
}

impl Child {
    /// About what one takes, with its fields and its moves on the heap.
    pub fn bytes(game: &Game) -> usize {
        size_of::<Self>() + game.robots() * size_of::<u32>() + 96
    }
}

/// What all the expansions of a beam share.
pub struct Expander {
    game: Game,
    guide: TollGuide,
    /// The walks from the beam's start, which serve each robot until it has moved.
    pub idle: Walks,
    /// A walk may cost this much more than the guide's best way.
    margin: u32,
    pub attempt: Attempt,
    /// For each cost, the rank from which on no child is wanted. No greater cost is wanted at all.
    pub worst: Vec<Rank>,
}

/// A rest in the state's own walks, or in the idle ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    index: u32,
    is_idle: bool,
}

/// A meeting that has yet to be played.
#[derive(Clone, Copy)]
struct Candidate {
    cost: u32,
    rank: Rank,
    mover: Place,
    blocker: Place,
    way: Direction,
    stop: u32,
}

impl Candidate {
    /// Of those of one cost no two are level, so the order does not depend on how they are sorted.
    fn order(&self) -> (Rank, [Place; 2]) {
        (self.rank, [self.mover, self.blocker])
    }
}

impl Expander {
    /// Walks the robots that may move, for fewer moves than `cutoff`.
    pub fn new(
        game: &Game,
        attempt: Attempt,
        guide: TollGuide,
        cutoff: u32,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let for_length = if cutoff == u32::MAX { 0 } else { cutoff / MOVES_PER_MARGIN };
        let margin = MARGIN + attempt.width.ilog2() + for_length;
        let (estimator, mut walks) =
            (Estimator::new(game, &guide, &game.start), Walks::new(budget));
        let (tab, mut stopped) = (walks.tab.clone(), Ok(()));
        // Filing the rests takes up to as much again.
        let settle = || budget.check().and_then(|()| tab.settle_with(tab.bytes()));
        for slot in 0..game.robots() {
            walks.add(game, &game.start, slot, |cell, moves, count| {
                if count % 4096 == 4095 && stopped.is_ok() {
                    stopped = settle();
                }
                let is_free = count * game.robots() < MOST_FREE_RESTS;
                stopped.is_ok()
                    && attempt.may_move(slot)
                    && u32::from(moves) < cutoff
                    && (is_free || estimator.is_within(margin, slot, cell, moves))
            });
            stopped.and_then(|()| settle())?;
        }
        let mut by_moves = Vec::new();
        for (index, rest) in walks.rests.iter().enumerate() {
            by_moves.resize(by_moves.len().max(usize::from(rest.moves) + 1), Vec::new());
            by_moves[usize::from(rest.moves)].push(index as u32);
        }
        for (turn, index) in by_moves.into_iter().flatten().enumerate() {
            budget.check_at(turn)?;
            walks.file(game, index as usize, IDLE_PER_TRACK);
        }
        tab.settle()?;
        Ok(Self { game: game.clone(), guide, idle: walks, margin, attempt, worst: Vec::new() })
    }

    /// Adds the best children of `parent` for each cost, and returns the work.
    pub fn expand(
        &self,
        parent: &Child,
        walks: &mut Walks,
        children: &mut Vec<Child>,
    ) -> Result<usize, Stop> {
        let Self { ref game, ref guide, ref idle, margin, .. } = *self;
        let estimator = &Estimator::new(game, guide, &parent.state);
        let moves_left = (self.worst.len() as u32).saturating_sub(parent.cost);
        let is_start = parent.moved == 0;
        walks.clear();
        let is_walked = |&slot: &usize| {
            let is_owner = guide.goal_of(slot).is_some();
            parent.moved >> slot & 1 == 1 || is_owner && !is_start && self.attempt.may_move(slot)
        };
        for slot in (0..game.robots()).filter(is_walked) {
            walks.add(game, &parent.state, slot, |cell, moves, _| {
                u32::from(moves) < moves_left && estimator.is_within(margin, slot, cell, moves)
            });
        }
        let mut search = Pairing {
            expander: self,
            parent,
            estimator,
            candidates: walks.tab.empty(),
            tab: walks.tab.clone(),
            trimmed_to: 0,
            worst: self.worst.to_vec(),
            work: 0,
        };
        if is_start {
            for (index, rest) in idle.rests.iter().enumerate() {
                search.with_idle(rest, Place { index: index as u32, is_idle: true });
            }
        }
        for index in 0..walks.rests.len() {
            let rest = walks.rests[index];
            let place = Place { index: index as u32, is_idle: false };
            search.with_idle(&rest, place);
            for axis in 0..2 {
                for other in walks.on_track(game, game.cell(rest.field), axis) {
                    let other_place = Place { index: other as u32, is_idle: false };
                    search.pair([(&rest, place), (&walks.rests[other], other_place)], axis);
                }
            }
            walks.file(game, index, usize::MAX);
        }
        let Pairing { mut candidates, work, .. } = search;
        self.add_arrivals(parent, if is_start { idle } else { walks }, estimator, children);
        candidates.sort_unstable_by_key(|it| (it.cost, it.order()));
        let before = children.len();
        for alike in candidates.chunk_by(|a, b| a.cost == b.cost) {
            walks.tab.settle_with(
                (children.len() + alike.len().min(self.attempt.width)) * Child::bytes(game),
            )?;
            children.extend(
                alike.iter().filter_map(|it| self.play(parent, walks, it)).take(self.attempt.width),
            );
        }
        let playing = WORK_PER_CHILD * (children.len() - before);
        Ok((walks.work + work) / TRIES_PER_WORK + candidates.len() + playing + WORK_OF_SETTING_UP)
    }

    /// The children in which a robot goes home. Until no other needs help, that can wait.
    fn add_arrivals(
        &self,
        parent: &Child,
        walks: &Walks,
        estimator: &Estimator,
        children: &mut Vec<Child>,
    ) {
        let Self { game, guide, .. } = self;
        let is_single = game.goals.len() == 1;
        let is_free =
            |(goal, &owner): (usize, &usize)| guide.needs_no_help(goal, estimator.cells[owner]);
        if !is_single && game.is_straight() && !guide.owners.iter().enumerate().all(is_free) {
            return;
        }
        for (index, rest) in walks.rests.iter().enumerate().filter(|(_, rest)| rest.moves > 0) {
            let slot = usize::from(rest.slot);
            let cell = game.cell(rest.field);
            let goal = if is_single && game.goals[0].slot.is_none() {
                Some(0)
            } else {
                guide.goal_of(slot)
            };
            if goal.is_some_and(|goal| guide.home(goal) == cell) {
                let mut moves = Vec::new();
                walks.append_moves(index, &mut moves);
                let estimate = estimator.with([(slot, cell); 2]);
                children.extend(self.child(parent, moves, estimate));
            }
        }
    }

    fn play(&self, parent: &Child, walks: &Walks, candidate: &Candidate) -> Option<Child> {
        let walks_of = |place: Place| if place.is_idle { &self.idle } else { walks };
        let Candidate { mover, blocker, way, stop, .. } = *candidate;
        let slot = walks_of(mover).rests[mover.index as usize].slot;
        [[blocker, mover], [mover, blocker]].into_iter().find_map(|order| {
            let mut moves = Vec::new();
            for place in order {
                walks_of(place).append_moves(place.index as usize, &mut moves);
            }
            moves.push(SlotMove { slot, way });
            let child = self.child(parent, moves, candidate.rank.estimate())?;
            let held = walks_of(blocker).rests[blocker.index as usize];
            let is_at = |slot: u8, cell| self.game.cell(child.state[usize::from(slot)]) == cell;
            let is_meant = is_at(slot, stop) && is_at(held.slot, self.game.cell(held.field));
            is_meant.then_some(Child { rank: candidate.rank, ..child })
        })
    }

    fn child(&self, parent: &Child, moves: Vec<SlotMove>, estimate: u32) -> Option<Child> {
        let state = self.game.play_all(&parent.state, &moves)?;
        Some(Child {
            rank: Rank::new(estimate, state.iter().copied(), self.attempt.salt),
            cost: parent.cost + moves.len() as u32,
            moved: moves.iter().fold(parent.moved, |moved, step| moved | 1 << step.slot),
            state,
            parent: parent.place,
            moves,
            place: 0,
        })
    }
}

/// The search for one state's meetings.
struct Pairing<'a> {
    expander: &'a Expander,
    parent: &'a Child,
    estimator: &'a Estimator<'a>,
    candidates: ChargedVec<Candidate>,
    tab: Tab,
    /// How many the last trimming left.
    trimmed_to: usize,
    /// For each cost, the rank from which on no candidate is wanted.
    worst: Vec<Rank>,
    work: usize,
}

impl Pairing<'_> {
    /// A crowd has millions of meetings, so the worst of each cost are dropped as they come.
    fn keep(&mut self, candidate: Candidate) {
        const LEAST_TRIMMED: usize = 1 << 13;
        self.candidates.push(candidate);
        if self.candidates.len() >= LEAST_TRIMMED.max(2 * self.trimmed_to) {
            let most = MEETINGS_PER_PLACE * self.expander.attempt.width;
            self.candidates.sort_unstable_by_key(|it| it.cost);
            for alike in self.candidates.chunk_by_mut(|a, b| a.cost == b.cost) {
                let worst = &mut self.worst[alike[0].cost as usize];
                *worst = cut_off(alike, most, Candidate::order).min(*worst);
            }
            self.candidates.edit(|all| all.retain(|it| it.rank < self.worst[it.cost as usize]));
            self.trimmed_to = self.candidates.len();
            // Once they do not fit, no more are kept.
            if self.tab.settle().is_err() {
                self.worst.fill(Rank::best_with(0));
            }
        }
    }

    /// Pairs a rest with the robots that have not moved yet.
    #[inline]
    fn with_idle(&mut self, rest: &Rest, place: Place) {
        let Expander { game, idle, .. } = self.expander;
        if self.parent.moved.count_ones() as usize == game.robots() {
            return;
        }
        for axis in 0..2 {
            for index in idle.on_track(game, game.cell(rest.field), axis) {
                let other = &idle.rests[index];
                let is_repeat = place.is_idle && index >= place.index as usize;
                if self.parent.moved >> other.slot & 1 == 0 && !is_repeat {
                    self.pair(
                        [(rest, place), (other, Place { index: index as u32, is_idle: true })],
                        axis,
                    );
                }
            }
        }
    }

    /// Notes the two meetings of robots that rest on one track.
    #[inline]
    fn pair(&mut self, [a, b]: [(&Rest, Place); 2], axis: usize) {
        let Expander { game, attempt, .. } = self.expander;
        let cost = self.parent.cost + u32::from(a.0.moves) + u32::from(b.0.moves) + 1;
        self.work += 1;
        let Some(&worst) = self.worst.get(cost as usize).filter(|_| a.0.slot != b.0.slot) else {
            return;
        };
        self.work += 2;
        for ((mover, mover_place), (blocker, blocker_place)) in [(a, b), (b, a)] {
            let [origin, held] = [mover, blocker].map(|rest| game.cell(rest.field));
            let ways = [[Direction::North, Direction::South], [Direction::West, Direction::East]];
            let way = ways[axis][usize::from(origin < held)];
            let stop = game.grid.advance(held, way.opposite(), 1);
            if origin == held || origin == stop {
                return;
            }
            let moved = [(usize::from(mover.slot), stop), (usize::from(blocker.slot), held)];
            let estimate = self.estimator.with(moved);
            if Rank::best_with(estimate) < worst {
                let cell = |(slot, &cell): (usize, &u32)| {
                    moved.iter().find(|it| it.0 == slot).map_or(cell, |it| it.1)
                };
                let rank = Rank::new(
                    estimate,
                    self.estimator.cells.iter().enumerate().map(cell),
                    attempt.salt,
                );
                if rank < worst {
                    self.keep(Candidate {
                        cost,
                        rank,
                        mover: mover_place,
                        blocker: blocker_place,
                        way,
                        stop,
                    });
                }
            }
        }
    }
}
