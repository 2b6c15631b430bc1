//! The schedule, with methods that only pretend to work, and a fake clock.

use web_time::Instant;

use super::job::Job;
use super::known::Known;
use super::method::{Method, Proof, Role, Standing, Stepped};
use super::pace::Pace;
use super::turns::Turns;
use super::{prove, tuning};
use crate::limits::Budget;
use crate::robots::search::core::{CoreTuning, Game};
use crate::robots::{Event, EventKind, Move, Puzzle};
use crate::{Direction, Limits, Stop};

const TURNS: u32 = 5000;

#[derive(Clone, Copy)]
struct Fake {
    role: Role,
    fee: Option<usize>,
    /// The work of each step.
    step: usize,
    pace: Pace,
    name: &'static str,
    bytes: usize,
    /// Whether it can do with less memory.
    can_save: bool,
    /// Until it does, its steps run out of memory. Otherwise they find a proof.
    is_short: bool,
}

impl Fake {
    fn new(role: Role, fee: usize) -> Self {
        Self {
            role,
            fee: Some(fee),
            step: 100,
            pace: Pace::default(),
            name: "fake",
            bytes: 0,
            can_save: false,
            is_short: false,
        }
    }

    /// A prover whose rounds with the limits 9 and 10 took so much work.
    fn prover(works: [usize; 2]) -> Self {
        let mut prover = Self::new(Role::Prover, 0);
        (9..).zip(works).for_each(|(limit, work)| prover.pace.note_finished(limit, work));
        prover
    }
}

impl Method for Fake {
    fn name(&self) -> &'static str {
        self.name
    }

    fn role(&self) -> Role {
        self.role
    }

    fn fee(&self) -> Option<usize> {
        self.fee
    }

    fn step(&mut self, _: &Budget, _: &mut Known) -> Stepped {
        if self.is_short { Err(Stop::Memory) } else { Ok(Some(Proof::Unsolvable)) }
    }

    fn standing(&self) -> Standing {
        let has_filled_memory = self.fee.is_none();
        Standing { pace: self.pace, bytes: self.bytes, has_filled_memory, ..Standing::default() }
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        (self.fee, self.bytes) = (None, 0);
        Box::new(())
    }

    fn use_less_memory(&mut self, _: usize) -> Result<(), Stop> {
        self.is_short = false;
        self.can_save.then_some(()).ok_or(Stop::Memory)
    }
}

/// Whose turn each was, with 11 moves proven and a solution of `upper`. Each turn is a tick of the clock.
fn play(fakes: &[Fake], upper: Option<usize>, limits: &Limits) -> Vec<usize> {
    let mut methods: Vec<Box<dyn Method>> = fakes.iter().map(|&fake| Box::new(fake) as _).collect();
    let mut known = Known::nothing(Instant::now());
    known.raise(11);
    known.offer(upper.map(|moves| vec![Move { robot: 'A', direction: Direction::North }; moves]));
    let (budget, mut turns) = (Budget::start(limits), Turns::new(fakes.len(), None));
    let turn = |_| {
        let turn = turns.next(&methods, &known, &budget)?;
        turns.charge(turn, fakes[turn].role, fakes[turn].step, false);
        if fakes[turn].role == Role::Once {
            methods[turn] = Box::new(Fake { fee: None, ..fakes[turn] });
        }
        Some(turn)
    };
    (0..TURNS).map_while(turn).collect()
}

/// The turns of the second method for each of the first.
fn odds(turns: &[usize]) -> f64 {
    let [first, second] = [0, 1].map(|method| turns.iter().filter(|&&turn| turn == method).count());
    second as f64 / first as f64
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((0.9..1.1).contains(&(value / expected)), "{value} for {expected}");
}

#[test]
fn a_single_job_is_done_as_soon_as_the_proof_has_paid_its_price() {
    let turns = play(&[Fake::prover([1, 3]), Fake::new(Role::Once, 250)], None, &Limits::new());
    assert_eq!(turns[..6], [0, 0, 0, 1, 0, 0]);
}

#[test]
fn the_prover_that_expects_the_least_work_leads_and_the_other_never_starves() {
    let odds_of =
        |works| odds(&play(&[Fake::prover([100, 300]), Fake::prover(works)], None, &Limits::new()));
    assert_near(odds_of([200, 600]), 1.0 / 8.0);
    assert_near(odds_of([1 << 20, 3 << 20]), 1.0 / tuning::MOST_ODDS);
    assert_near(odds_of([1, 3]), tuning::MOST_ODDS);
}

#[test]
fn shares_are_of_work_and_not_of_turns() {
    let slow = Fake { step: 1000, ..Fake::prover([100, 300]) };
    assert_near(odds(&play(&[Fake::prover([100, 300]), slow], None, &Limits::new())), 0.1);
}

#[test]
fn once_the_finders_have_long_failed_a_prover_that_may_run_out_of_states_gets_a_full_share() {
    let finder = Fake { step: 2000, ..Fake::new(Role::Finder, 0) };
    let late_odds = |works, upper| {
        let provers = [[100, 300], works].map(|works| Fake { step: 2000, ..Fake::prover(works) });
        odds(&play(&[provers[0], provers[1], finder], upper, &Limits::new())[2000..])
    };
    assert_near(late_odds([100_000, 100_001], None), 1.0);
    assert_near(late_odds([100_000, 400_000], None), 1.0 / tuning::MOST_ODDS);
    assert_near(late_odds([100_000, 100_001], Some(20)), 1.0 / tuning::MOST_ODDS);
}

#[test]
fn finders_get_less_while_they_find_nothing_shorter_and_nothing_once_the_bounds_meet() {
    let methods = [Fake::prover([100, 300]), Fake::new(Role::Finder, 1000)];
    assert_near(odds(&play(&methods, None, &Limits::new())), tuning::SHARE_OF_FINDERS);
    assert_near(odds(&play(&methods, Some(20), &Limits::new())), tuning::LEAST_SHARE_OF_FINDERS);
    assert_eq!(odds(&play(&methods, Some(11), &Limits::new())), 0.0);
}

#[test]
fn late_in_a_time_limit_the_finders_take_over_unless_the_proof_is_in_reach() {
    let methods = [Fake::prover([100, 300]), Fake::new(Role::Finder, 0)];
    let late = (f64::from(TURNS) * tuning::LATE) as usize;
    let turns_with = |upper| play(&methods, upper, &Limits::new().fake_time(TURNS));
    assert!(odds(&turns_with(Some(40))[..late]) < tuning::SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(Some(40))[late..]), tuning::LATE_SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(None)[late..]), tuning::LATE_SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(Some(13))[late..]), tuning::LEAST_SHARE_OF_FINDERS);
}

#[test]
fn no_turn_is_given_once_no_prover_can_get_on() {
    let gone = Fake { fee: None, ..Fake::prover([100, 300]) };
    let others =
        [Fake::new(Role::Finder, 0), Fake::new(Role::Once, 0), Fake::prover([1 << 20, 3 << 20])];
    assert!(others.iter().all(|&other| play(&[gone, other], None, &Limits::new()).is_empty()));
}

#[test]
fn the_prover_that_is_furthest_behind_gives_way_and_the_last_makes_do_with_less() {
    let puzzle: Puzzle = "1 2  robot A 1 1  goal A 1 2".parse().unwrap();
    let run = |can_save: bool, keeps_going: bool| {
        let limits = Limits::new().keep_going(keeps_going);
        let budget = &Budget::start(&limits);
        let game =
            &Game::new(&puzzle, puzzle.goals(), false, CoreTuning::default(), budget).unwrap();
        let job = Job {
            puzzle: &puzzle,
            game,
            max_moves: None,
            wants_all: false,
            budget,
            whole_budget: budget,
        };
        let short =
            |name, works| Fake { name, bytes: 1, can_save, is_short: true, ..Fake::prover(works) };
        let provers = [short("ahead", [100, 300]), short("behind", [200, 600])];
        let mut known = Known::nothing(Instant::now());
        known.raise(11);
        let proof = prove(job, provers.map(|it| Box::new(it) as _).into(), &mut known);
        let step = |event: &Event| match event.kind {
            EventKind::Memory(step) => Some(format!("{} {step}", event.method)),
            _ => None,
        };
        (proof.err(), Vec::from_iter(known.events.iter().filter_map(step)).join(", "))
    };
    assert_eq!(run(true, true), (None, "behind gives up its memory, ahead goes on as IDA*".into()));
    let all_lost = "behind gives up its memory, ahead gives up its memory";
    assert_eq!(run(false, true), (Some(Stop::Memory), all_lost.into()));
    assert_eq!(run(true, false), (Some(Stop::Memory), "ahead gives up its memory".into()));
}
