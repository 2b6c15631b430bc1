//! The search over meetings on its own, on boards far smaller than those that it is meant for.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use strum::VariantArray;

use super::cuts::Cut;
use super::graph::{Graph, Window};
use super::method::{Meetings, meetings};
use super::rounds::LONGEST;
use super::terrain::Terrain;
use super::workers::Workers;
use crate::Limits;
use crate::dice::{Dice, cases as draws};
use crate::limits::Budget;
use crate::robots::search::core::{Game, distinct_goals};
use crate::robots::search::schedule::{Job, Known, Method, Proof, Standing};
use crate::robots::search::solve::solve;
use crate::robots::search::tables::Tables;
use crate::robots::search::tests::{Case, MOST_POSITIONS, cases};
use crate::robots::search::tuning::Tuning;
use crate::robots::{EventKind, Options, Outcome, Puzzle, PuzzleRecipe, Report};

/// The most moves in a case that the plain search checks.
const CAP: u64 = 12;
const DEEP_CAP: u64 = 18;

#[test]
fn meetings_match_the_oracle_among_barriers() {
    compare_all(cases::each_with_barriers(31, 1200), MOST_POSITIONS);
}

#[test]
fn meetings_match_the_oracle_when_a_robot_starts_in_line_with_the_goal() {
    compare_all(cases::each_in_line(32, 1200), MOST_POSITIONS);
}

#[test]
fn meetings_alone_match_the_oracle() {
    compare_all(cases::each(7, 2500), MOST_POSITIONS);
}

#[test]
fn meetings_alone_on_tiny_boards_match_the_oracle() {
    compare_all(cases::each_tiny(8, 2500), MOST_POSITIONS / 10);
}

#[test]
fn a_relaxed_game_that_is_used_up_refutes_only_what_has_no_solution() {
    let mut refuted = 0;
    for case in cases::each(33, 1500) {
        let budget = &Budget::start(case.limits);
        let Some(game) = case.game(budget).map(|game| game.labelled()) else { continue };
        let (job, tables) = (case.job(&game, budget), Tables::new(&game, budget).unwrap());
        let mut known = Known::nothing(Limits::new().stopwatch());
        let Some(mut method) = meetings(job, &tables, &case.tuning.meetings, &mut known) else {
            continue;
        };
        let mut proof = None;
        while proof.is_none() && method.standing.fee.is_some() && method.standing.work < 1 << 14 {
            proof = method.step(budget, &mut known).unwrap();
        }
        if let Some(Proof::Unsolvable) = proof {
            assert_eq!(case.shortest(), None, "{}", case.name);
            refuted += 1;
        }
    }
    assert!(refuted > 20, "{refuted}");
}

#[test]
fn a_round_that_is_exhaustive_finds_no_more_under_the_highest_limit() {
    let mut compared = 0;
    for case in cases::each_tiny(34, 400) {
        let budget = &Budget::start(case.limits);
        let Some(game) = case.game(budget).filter(|game| game.robots() > 1) else { continue };
        let (tables, workers) = (&case.tables(&game, budget), &Workers::default());
        let terrain = &Terrain::new(&game, tables, &case.tuning.meetings, budget).unwrap();
        let round = |limit: u32| {
            let mut graph =
                Graph::new(terrain, Window { proven: limit, limit, of_interest: 0, slack: 0 });
            while graph.work < 1 << 12
                && graph.pass(terrain, tables, &|_, _| (), workers).unwrap().is_some()
            {}
            (graph.work < 1 << 12).then_some(graph)
        };
        let mut rounds = (8..1000).step_by(16).map_while(round);
        if let Some((graph, highest)) =
            rounds.find(|it| it.is_exhaustive(terrain)).zip(round(LONGEST))
        {
            let [found, all] = [graph, highest].map(|it| (it.register.len(), it.cheapest_end()));
            assert_eq!(found, all, "{}", case.name);
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_round_often_finds_the_solution_that_is_one_move_past_its_limit() {
    let (limits, tuning, workers) =
        (Limits::new().threads(1), Tuning::default(), &Workers::default());
    let (budget, mut tried, mut found) = (&Budget::start(&limits), 0, 0);
    for draw in 0..60 {
        let puzzle = PuzzleRecipe::new(48, 48).robots(3).puzzle(36, draw).unwrap();
        let report = solve(&puzzle, &Options::new().max_moves(DEEP_CAP), &limits, &tuning);
        let Some(length) = report.outcome.solution().map(|it| it.len() as u32) else { continue };
        let goals = distinct_goals(&puzzle).unwrap();
        let game = &Game::new(&puzzle, &goals, false, tuning.core, budget).unwrap().labelled();
        let tables = &Tables::new(game, budget).unwrap();
        tables.offer_of_blockers(game, &tuning.tables).unwrap().build(tables, budget).unwrap();
        let terrain = &Terrain::new(game, tables, &tuning.meetings, budget).unwrap();
        let limit = length - 1;
        let mut graph =
            Graph::new(terrain, Window { proven: limit, limit, of_interest: length, slack: 0 });
        while graph.pass(terrain, tables, &|_, _| (), workers).unwrap().is_some() {}
        if graph.ends.iter().all(|end| end.whole_cost == length && end.own_cost > 0) {
            tried += 1;
            found += usize::from(!graph.ends.is_empty());
        }
    }
    assert!(3 * found > 2 * tried, "{found} of {tried}");
}

/// A survey cuts little on boards that the oracle can hold, so this leans on the plain search.
#[test]
fn surveys_lose_no_solution_of_the_plain_search() {
    let mut solved_after_survey = 0;
    for draw in draws(400) {
        let (puzzle, tuning) = surveyed_case(draw);
        let report = count_solutions(&puzzle, &tuning, CAP);
        assert_eq!(length_and_count(&report), plain_answer(&puzzle, CAP), "draw {draw}\n{puzzle}");
        let events = &report.history.events;
        let has_survey = events.iter().any(|event| event.kind == EventKind::Table("survey"));
        solved_after_survey += usize::from(has_survey && report.outcome.solution().is_some());
    }
    assert!(solved_after_survey >= 20, "{solved_after_survey}");
}

/// A case of the tests above, which may lie past the draws that they take by default.
#[derive(Clone, Copy, Debug)]
enum Witness {
    Tiny(u64),
    Surveyed(u64),
    /// The same with a higher cap, which the survey lags further behind.
    Deep(u64),
}

impl Witness {
    /// A case that the cut decides. If a change spoils it, the test looks for another, and prints it.
    fn of(cut: Cut) -> Self {
        match cut {
            Cut::RestByChain
            | Cut::RestByBound
            | Cut::SideRestFiled
            | Cut::SideRestMet
            | Cut::MeetingByBound
            | Cut::MeetingByChain => Self::Tiny(0),
            Cut::RestByZones | Cut::MeetingByZones | Cut::MeetingBySpare => Self::Tiny(17),
            Cut::RestByContact => Self::Surveyed(6),
            Cut::SurveyedTrack => Self::Tiny(376),
            Cut::MeetingByContact => Self::Tiny(889),
            Cut::RoundTrip => Self::Deep(59),
            Cut::RestWithOtherBlocker => Self::Tiny(5492),
            Cut::WayWithTurn => Self::Tiny(35),
            Cut::DearerEdge => Self::Tiny(10_146),
            Cut::UnsurveyedTrack => Self::Tiny(6983),
        }
    }

    /// Whether the answer is wrong. So it is if the lower bound passes a real solution, which the schedule
    /// asserts. Any other panic fails the test.
    fn fails_with(self, planted: Option<Cut>) -> bool {
        let (draw, cap, survey_part) = match self {
            Self::Tiny(draw) => {
                let mut case = cases::tiny(8, draw);
                case.tuning.meetings.faults.planted = planted;
                return compare(&case, MOST_POSITIONS / 10) == Some(Ending::Wrong);
            }
            Self::Surveyed(draw) => (draw, CAP, 1.0),
            Self::Deep(draw) => (draw, DEEP_CAP, 16.0),
        };
        let (puzzle, mut tuning) = surveyed_case(draw);
        tuning.meetings.faults.planted = planted;
        tuning.meetings.survey_share /= survey_part;
        match catch_unwind(AssertUnwindSafe(|| count_solutions(&puzzle, &tuning, cap))) {
            Ok(report) => length_and_count(&report) != plain_answer(&puzzle, cap),
            Err(panic) if panic.downcast_ref() == Some(&"the bounds have crossed") => true,
            Err(panic) => resume_unwind(panic),
        }
    }
}

#[test]
fn a_fault_in_any_cut_is_noticed() {
    for &cut in Cut::VARIANTS {
        let others = (0..2000).flat_map(|draw| {
            (10 * draw..10 * draw + 10)
                .map(Witness::Tiny)
                .chain([Witness::Surveyed(draw), Witness::Deep(draw)])
        });
        let mut witnesses = std::iter::once(Witness::of(cut)).chain(others);
        let witness = witnesses.find(|witness| witness.fails_with(Some(cut)));
        println!("{cut:?} decides {witness:?}");
        assert!(witness.is_some_and(|witness| !witness.fails_with(None)), "{cut:?}");
    }
}

fn surveyed_case(draw: u64) -> (Puzzle, Tuning) {
    let mut dice = Dice::new(9, draw);
    let mut tuning = Tuning::default();
    (tuning.meetings.fee, tuning.meetings.doubt) = (0, 0.0);
    tuning.meetings.survey_share = dice.pick(&[1.0, 4.0, 16.0, 1e6]);
    (tuning.tables.blocker_bytes_per_state, tuning.core.most_small_cells) = (usize::MAX, 0);
    let side = dice.pick(&[20, 32, 48]);
    let recipe = PuzzleRecipe::new(side, side).robots(dice.pick(&[3, 4]));
    (recipe.puzzle(9, draw).unwrap(), tuning)
}

fn count_solutions(puzzle: &Puzzle, tuning: &Tuning, cap: u64) -> Report {
    let options = Options::new().all_solutions(true).max_moves(cap);
    solve(puzzle, &options, &Limits::new().threads(1), tuning)
}

fn plain_answer(puzzle: &Puzzle, cap: u64) -> Option<(usize, u128)> {
    let mut plain = Tuning::default();
    plain.meetings.fee = usize::MAX;
    length_and_count(&count_solutions(puzzle, &plain, cap))
}

/// `None` if there is no solution within the cap.
fn length_and_count(report: &Report) -> Option<(usize, u128)> {
    match &report.outcome {
        Outcome::Solved { solution, all: Some(all) } => {
            Some((solution.moves().len(), all.count().to_u128().unwrap()))
        }
        Outcome::OverMaxMoves | Outcome::Unsolvable => None,
        outcome => panic!("{outcome:?}"),
    }
}

#[derive(PartialEq)]
enum Ending {
    /// The shortest relaxed solution was so many moves shorter than the real one.
    Solved {
        relaxed_short_by: u32,
    },
    Refuted,
    LeftToOthers,
    /// A bound, a solution or a count is not the oracle's.
    Wrong,
}

fn compare_all(cases: impl Iterator<Item = Case>, most_positions: usize) {
    let mut refuted = 0;
    let mut short_by = [0; 5];
    let mut left = 0;
    for (ending, case) in cases.filter_map(|case| Some((compare(&case, most_positions)?, case))) {
        match ending {
            Ending::Wrong => panic!("{}", case.name),
            Ending::Solved { relaxed_short_by } => short_by[relaxed_short_by.min(4) as usize] += 1,
            Ending::Refuted => refuted += 1,
            Ending::LeftToOthers => left += 1,
        }
    }
    println!("refuted {refuted}, solved by the relaxed shortfall {short_by:?}, left {left}");
    assert!(refuted > 0 && short_by.iter().all(|&cases| cases > 0) && left * 100 < short_by[0]);
}

/// `None` if the meetings do not take the case on.
fn compare(case: &Case, most_positions: usize) -> Option<Ending> {
    let (budget, tuning) = (&Budget::start(case.limits), &case.tuning);
    let game = case.game(budget)?.labelled();
    let (job, tables) = (case.job(&game, budget), Tables::new(&game, budget).unwrap());
    let mut known = Known::nothing(Limits::new().stopwatch());
    let mut own = meetings(job, &tables, &tuning.meetings, &mut known)?.standing;
    // Most cases have the blocker tables, and the rest the rook bound alone.
    if tuning.tables.blocker_bytes_per_state > 64 {
        tables.offer_of_blockers(&game, &tuning.tables).unwrap().build(&tables, budget).unwrap();
    }
    let found = case.oracle().solve(most_positions);
    let (depth, is_solvable) = (found.depth() as u32, found.count > 0);
    let last = if is_solvable { depth } else { depth.min(12) };

    let job = Job { max_moves: Some(last.into()), ..job };
    let mut method = Meetings { job, tables: &tables, tuning: &tuning.meetings, rounds: None };
    let mut proof = None;
    // Among many `any` goals the relaxed game can be vast. The schedule would give up on it too.
    let is_left = |own: Standing| own.fee.is_none() || own.work > 1 << 21;
    while proof.is_none() && known.lower <= last && !is_left(own) {
        proof = method.step(&mut own, budget, &mut known).unwrap();
        if known.best.iter().any(|moves| !case.oracle().is_solution(moves)) {
            return Some(Ending::Wrong);
        }
    }
    Some(match proof {
        _ if is_solvable && known.lower > depth => Ending::Wrong,
        Some(Proof::Solved(all)) if !case.are_all(&all, &found) => Ending::Wrong,
        Some(Proof::Solved(_)) => Ending::Solved {
            relaxed_short_by: depth - method.rounds.unwrap().relaxed_length.unwrap(),
        },
        None if is_left(own) => Ending::LeftToOthers,
        _ if is_solvable => Ending::Wrong,
        _ => Ending::Refuted,
    })
}
