//! The rule for whose turn it is, with methods that only pretend to work, and a fake clock.

use web_time::Instant;

use super::known::Known;
use super::method::{Method, Role, Standing, Stepped};
use super::pace::Pace;
use super::tables::Tables;
use super::turns::Turns;
use crate::limits::Budget;
use crate::robots::Move;
use crate::robots::search::tuning::Tuning;
use crate::{Direction, Limits};

const TURNS: u32 = 5000;

#[derive(Clone, Copy)]
struct Fake {
    role: Role,
    price: Option<usize>,
    /// The work of each step.
    step: usize,
    pace: Pace,
}

impl Fake {
    fn new(role: Role, price: usize) -> Self {
        Self { role, price: Some(price), step: 100, pace: Pace::default() }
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
        "fake"
    }

    fn role(&self) -> Role {
        self.role
    }

    fn price(&self) -> Option<usize> {
        self.price
    }

    fn step(&mut self, _: &Budget, _: &mut Tables, _: &mut Known) -> Stepped {
        Ok(None)
    }

    fn standing(&self) -> Standing {
        Standing { pace: self.pace, ..Standing::default() }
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
            methods[turn] = Box::new(Fake { price: None, ..fakes[turn] });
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
    assert_near(odds_of([1 << 20, 3 << 20]), 1.0 / Tuning::MOST_ODDS);
    assert_near(odds_of([1, 3]), Tuning::MOST_ODDS);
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
    assert_near(late_odds([100_000, 400_000], None), 1.0 / Tuning::MOST_ODDS);
    assert_near(late_odds([100_000, 100_001], Some(20)), 1.0 / Tuning::MOST_ODDS);
}

#[test]
fn finders_get_less_while_they_find_nothing_shorter_and_nothing_once_the_bounds_meet() {
    let methods = [Fake::prover([100, 300]), Fake::new(Role::Finder, 1000)];
    assert_near(odds(&play(&methods, None, &Limits::new())), Tuning::SHARE_OF_FINDERS);
    assert_near(odds(&play(&methods, Some(20), &Limits::new())), Tuning::LEAST_SHARE_OF_FINDERS);
    assert_eq!(odds(&play(&methods, Some(11), &Limits::new())), 0.0);
}

#[test]
fn late_in_a_time_limit_the_finders_take_over_unless_the_proof_is_in_reach() {
    let methods = [Fake::prover([100, 300]), Fake::new(Role::Finder, 0)];
    let late = (f64::from(TURNS) * Tuning::LATE) as usize;
    let turns_with = |upper| play(&methods, upper, &Limits::new().fake_time(TURNS));
    assert!(odds(&turns_with(Some(40))[..late]) < Tuning::SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(Some(40))[late..]), Tuning::LATE_SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(None)[late..]), Tuning::LATE_SHARE_OF_FINDERS);
    assert_near(odds(&turns_with(Some(13))[late..]), Tuning::LEAST_SHARE_OF_FINDERS);
}

#[test]
fn no_turn_is_given_once_no_prover_can_get_on() {
    let gone = Fake { price: None, ..Fake::prover([100, 300]) };
    let others =
        [Fake::new(Role::Finder, 0), Fake::new(Role::Once, 0), Fake::prover([1 << 20, 3 << 20])];
    assert!(others.iter().all(|&other| play(&[gone, other], None, &Limits::new()).is_empty()));
}
