//! The schedule, with methods that only pretend to work, and a fake clock.

use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::job::Job;
use super::known::Known;
use super::method::{Entry, Method, Proof, Role, Standing, Stepped};
use super::pace::Pace;
use super::turns::Turns;
use super::{prove, tuning};
use crate::limits::Budget;
use crate::robots::search::core::{CoreTuning, Game};
use crate::robots::{Event, EventKind, Move, Puzzle};
use crate::{Direction, Limits, Stop};

const TURNS: u32 = 5000;

/// Its steps run out of memory until it makes do with less. Then they find a proof.
struct Fake {
    is_short: bool,
    can_save: bool,
}

impl Method for Fake {
    fn step(&mut self, _: &mut Standing, _: &Budget, _: &mut Known) -> Stepped {
        if self.is_short { Err(Stop::Memory) } else { Ok(Some(Proof::Unsolvable)) }
    }

    fn use_less_memory(&mut self, _: usize) -> Result<(), Stop> {
        self.is_short = !self.can_save;
        self.can_save.then_some(()).ok_or(Stop::Memory)
    }
}

fn entry(standing: Standing, can_save: bool) -> Entry<'static> {
    Entry { standing, method: Box::new(Fake { is_short: true, can_save }) }
}

/// For one solution of any length.
fn job<'a>(puzzle: &'a Puzzle, game: &'a Game, budget: &'a Budget) -> Job<'a> {
    Job { puzzle, game, max_moves: None, wants_all: false, budget, whole_budget: budget }
}

/// Its `work` is that of each step.
fn fake(role: Role, fee: usize) -> Standing {
    Standing { role, fee: Some(fee), work: 100, ..Standing::default() }
}

/// A prover whose rounds with the limits 9 and 10 took so much work.
fn prover(works: [usize; 2]) -> Standing {
    let mut prover = fake(Role::Prover, 0);
    (9..).zip(works).for_each(|(limit, work)| prover.pace.note_finished(limit, work));
    prover
}

/// Whose turn each was, with 11 moves proven and a solution of `upper`. Each turn is a tick of the clock.
fn play(fakes: &[Standing], upper: Option<usize>, limits: &Limits) -> Vec<usize> {
    let mut methods: Vec<_> = fakes.iter().map(|&fake| entry(fake, false)).collect();
    let mut known = Known::nothing(Limits::new().stopwatch());
    known.raise(11);
    known.offer(upper.map(|moves| vec![Move { robot: 'A', direction: Direction::North }; moves]));
    let (budget, mut turns) = (Budget::start(limits), Turns::new(fakes.len(), None, 1));
    let turn = |_| {
        let turn = turns.next(&methods, &known, &budget, 0)?;
        turns.charge(turn, [&Standing::default(), &fakes[turn]], false);
        if fakes[turn].role == Role::Once {
            methods[turn].standing.fee = None;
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
fn a_single_job_is_done_as_soon_as_the_proof_has_paid_its_fee() {
    let turns = play(&[prover([1, 3]), fake(Role::Once, 250)], None, &Limits::new());
    assert_eq!(turns[..6], [0, 0, 0, 1, 0, 0]);
}

#[test]
fn the_prover_that_expects_the_least_work_leads_and_the_other_never_starves() {
    let odds_of = |works| odds(&play(&[prover([100, 300]), prover(works)], None, &Limits::new()));
    assert_near(odds_of([200, 600]), 1.0 / 8.0);
    assert_near(odds_of([1 << 20, 3 << 20]), 1.0 / tuning::MOST_ODDS);
    assert_near(odds_of([1, 3]), tuning::MOST_ODDS);
}

#[test]
fn shares_are_of_work_and_not_of_turns() {
    let slow = Standing { work: 1000, ..prover([100, 300]) };
    assert_near(odds(&play(&[prover([100, 300]), slow], None, &Limits::new())), 0.1);
}

#[test]
fn once_the_finders_have_long_failed_a_prover_that_may_run_out_of_states_gets_a_full_share() {
    let finder = Standing { work: 2000, ..fake(Role::Finder, 0) };
    let late_odds = |works, upper| {
        let provers = [[100, 300], works].map(|works| Standing { work: 2000, ..prover(works) });
        odds(&play(&[provers[0], provers[1], finder], upper, &Limits::new())[2000..])
    };
    assert_near(late_odds([100_000, 100_001], None), 1.0);
    assert_near(late_odds([100_000, 400_000], None), 1.0 / tuning::MOST_ODDS);
    assert_near(late_odds([100_000, 100_001], Some(20)), 1.0 / tuning::MOST_ODDS);
}

#[test]
fn finders_get_less_while_they_find_nothing_shorter_and_nothing_once_the_bounds_meet() {
    let methods = [prover([100, 300]), fake(Role::Finder, 1000)];
    assert_near(odds(&play(&methods, None, &Limits::new())), tuning::SHARE_OF_FINDERS);
    assert_near(odds(&play(&methods, Some(20), &Limits::new())), tuning::LEAST_SHARE_OF_FINDERS);
    assert_eq!(odds(&play(&methods, Some(11), &Limits::new())), 0.0);
}

#[test]
fn late_in_a_time_limit_the_finders_take_over_unless_the_proof_is_in_reach() {
    let methods = [prover([100, 300]), fake(Role::Finder, 0)];
    let late = (f64::from(TURNS) * tuning::LATE) as usize;
    let turns_with = |upper| play(&methods, upper, &Limits::new().fake_time(TURNS));
    assert!(odds(&turns_with(Some(40))[..late]) < tuning::SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(Some(40))[late..]), tuning::LATE_SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(None)[late..]), tuning::LATE_SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(Some(13))[late..]), tuning::LEAST_SHARE_OF_FINDERS);
}

#[test]
fn no_turn_is_given_once_no_prover_can_get_on() {
    let gone = Standing { fee: None, is_first_to_fill: true, ..prover([100, 300]) };
    let others = [fake(Role::Finder, 0), fake(Role::Once, 0), prover([1 << 20, 3 << 20])];
    assert!(others.iter().all(|&other| play(&[gone, other], None, &Limits::new()).is_empty()));
}

#[test]
fn the_prover_that_is_furthest_behind_gives_way_and_the_last_makes_do_with_less() {
    let puzzle: Puzzle = "1 2  robot A 1 1  goal A 1 2".parse().unwrap();
    let run = |can_save: bool, keeps_going: bool| {
        let limits = Limits::new().threads(1).keep_going(keeps_going);
        let budget = &Budget::start(&limits);
        let game =
            &Game::new(&puzzle, puzzle.goals(), false, CoreTuning::default(), budget).unwrap();
        let job = job(&puzzle, game, budget);
        let short = |name, works| Standing { name, holds_memory: true, ..prover(works) };
        let provers = [short("ahead", [100, 300]), short("behind", [200, 600])];
        let mut known = Known::nothing(Limits::new().stopwatch());
        known.raise(11);
        let proof = prove(job, provers.map(|it| entry(it, can_save)).into(), &mut known);
        let step = |event: &Event| match event.kind {
            EventKind::Memory(step) => Some(format!("{} {step}", event.method)),
            _ => None,
        };
        (proof.err(), Vec::from_iter(known.events.iter().filter_map(step)).join(", "))
    };
    assert_eq!(run(true, true), (None, "behind gives up its memory, ahead goes on as IDA*".into()));
    let all_lost = "behind gives up its memory, ahead gives up its memory";
    assert_eq!(run(false, true), (Some(Stop::Memory), all_lost.into()));
    let each_in_turn = "ahead gives up its memory, behind gives up its memory";
    assert_eq!(run(true, false), (Some(Stop::Memory), each_in_turn.into()));
}

/// Its step waits for the others'. Then it finds a proof, or else works until it is stopped.
struct Companion<'a> {
    all_at_work: &'a Barrier,
    finds_proof: bool,
}

impl Method for Companion<'_> {
    fn step(&mut self, _: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped {
        self.all_at_work.wait();
        known.states += 1;
        if self.finds_proof {
            return Ok(Some(Proof::Unsolvable));
        }
        loop {
            budget.check()?;
            std::thread::yield_now();
        }
    }
}

#[test]
fn methods_run_side_by_side_and_a_proof_by_any_of_them_stops_the_others() {
    let puzzle: Puzzle = "2 2 robot A 1 1 goal A 2 2".parse().unwrap();
    let limits = Limits::new().threads(8);
    let budget = &Budget::start(&limits);
    let game = &Game::new(&puzzle, puzzle.goals(), false, CoreTuning::default(), budget).unwrap();
    let job = job(&puzzle, game, budget);
    let standings = [
        Standing { name: "prover", ..prover([100, 300]) },
        Standing { name: "finder", ..fake(Role::Finder, 0) },
        Standing { name: "once", is_narrow: true, ..fake(Role::Once, 0) },
    ];
    for winner in standings.map(|standing| standing.name) {
        let all_at_work = &Barrier::new(standings.len());
        let entry = |standing: Standing| Entry {
            standing,
            method: Box::new(Companion { all_at_work, finds_proof: standing.name == winner }),
        };
        let mut known = Known::nothing(Limits::new().stopwatch());
        assert!(matches!(
            prove(job, standings.map(entry).into(), &mut known),
            Ok(Proof::Unsolvable)
        ));
        assert_eq!((known.prover, known.states), (winner, 3));
        assert_eq!((budget.check(), budget.idle_threads()), (Ok(()), 8));
    }
}

/// Notes how many threads it could have, once all the others are at work too.
struct Asker<'a> {
    all_at_work: &'a Barrier,
    threads: &'a AtomicUsize,
}

impl Method for Asker<'_> {
    fn step(&mut self, _: &mut Standing, budget: &Budget, _: &mut Known) -> Stepped {
        self.all_at_work.wait();
        let team = budget.team(usize::MAX);
        self.threads.store(team.size(), Relaxed);
        self.all_at_work.wait();
        Ok(Some(Proof::Unsolvable))
    }
}

#[test]
fn the_leader_leaves_half_of_the_threads_to_tables_that_are_built_aside() {
    let puzzle: Puzzle = "2 2 robot A 1 1 goal A 2 2".parse().unwrap();
    let limits = Limits::new().threads(17);
    let budget = &Budget::start(&limits);
    let game = &Game::new(&puzzle, puzzle.goals(), false, CoreTuning::default(), budget).unwrap();
    let (all_at_work, [of_leader, of_tables]) = (&Barrier::new(2), &<[AtomicUsize; 2]>::default());
    let entry = |role, threads| Entry::new("", role, Some(0), Asker { all_at_work, threads });
    let mut methods = vec![entry(Role::Prover, of_leader), entry(Role::Once, of_tables)];
    methods[1].give_head_start();
    let mut known = Known::nothing(limits.stopwatch());
    assert!(prove(job(&puzzle, game, budget), methods, &mut known).is_ok());
    assert!(of_leader.load(Relaxed) <= 8 && of_tables.load(Relaxed) >= 9);
    assert_eq!(budget.idle_threads(), 17);
}

#[test]
fn a_round_that_overshoots_is_given_up_unless_it_would_end_the_search() {
    let mut pace = Pace::default();
    pace.note_finished(10, 100);
    pace.note_running(20, 3000);
    assert!(!pace.has_overshot(1, 20));
    assert!(pace.has_overshot(1, 21));
    pace.note_running(20, 30_000);
    assert!(pace.has_overshot(1, 20));
}
