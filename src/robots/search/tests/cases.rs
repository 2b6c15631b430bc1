//! Seeded random puzzles, and random ways to search them.

use std::ops::Range;
use std::sync::LazyLock;

use super::MOST_POSITIONS;
use super::oracle::{Layers, Oracle};
use crate::dice::{Dice, cases};
use crate::limits::Budget;
use crate::robots::search::core::{AllSolutions, Game, distinct_goals};
use crate::robots::search::schedule::Job;
use crate::robots::search::tables::{Offer, Tables};
use crate::robots::search::tuning::Tuning;
use crate::robots::{Cell, Lean, Puzzle};
use crate::{Direction, Limits, hardware};

static CREWS: LazyLock<[Limits; 4]> =
    LazyLock::new(|| [1, 2, 8, 32].map(|n| Limits::new().threads(n)));

pub struct Case {
    pub puzzle: Puzzle,
    pub must_turn: bool,
    pub tuning: Tuning,
    pub limits: &'static Limits,
    pub dice: Dice,
    /// All that is needed to repeat it, for a failure's message.
    pub name: String,
}

impl Case {
    /// `None` if its goals contradict each other.
    pub fn game(&self, budget: &Budget) -> Option<Game> {
        let goals = distinct_goals(&self.puzzle)?;
        let game = Game::new(&self.puzzle, &goals, self.must_turn, self.tuning.core, budget);
        Some(game.unwrap().colour_blind_if_large(budget).unwrap())
    }

    /// The strongest bound, but for a triple table that would take most of the tests' time.
    pub fn tables(&self, game: &Game, budget: &Budget) -> Tables {
        let (tables, tuning) = (Tables::new(game, budget).unwrap(), &self.tuning.tables);
        let is_large = game.grid.len().pow(3) / 2 / tuning.triple_bytes_per_state >= 100;
        let is_wanted = |offer: &Offer| offer.name != "triple table" || !is_large;
        for offer in tables.offers(game, tuning).into_iter().filter(is_wanted) {
            offer.build(&tables, budget).unwrap();
        }
        tables
    }

    /// The job of finding all the solutions.
    pub fn job<'a>(&'a self, game: &'a Game, budget: &'a Budget) -> Job<'a> {
        Job {
            puzzle: &self.puzzle,
            game,
            max_moves: None,
            wants_all: true,
            budget,
            whole_budget: budget,
        }
    }

    pub fn oracle(&self) -> Oracle<'_> {
        Oracle { puzzle: &self.puzzle, must_turn: self.must_turn }
    }

    /// The length and the number of its shortest solutions, if the oracle finds any.
    pub fn shortest(&self) -> Option<(usize, u128)> {
        let found = self.oracle().solve(MOST_POSITIONS);
        (found.count > 0).then(|| (found.depth(), found.count))
    }

    /// Whether these are all the solutions that the oracle has `found`, in its order.
    pub fn are_all(&self, all: &AllSolutions, found: &Layers) -> bool {
        const MOST_LISTED: usize = 50;

        let listed = all.iter().take(MOST_LISTED).map(|it| it.moves().to_vec());
        all.count().to_u128() == Some(found.count)
            && listed.eq(self.oracle().list(found, MOST_LISTED))
    }
}

/// The cases of one test, of which there are `usual` by default.
pub fn each(seed: u64, usual: u64) -> impl Iterator<Item = Case> {
    cases(usual).map(move |draw| case_on(board, seed, draw))
}

/// The same with two to four robots on up to 6×6 cells, where a million cases take minutes.
pub fn each_tiny(seed: u64, usual: u64) -> impl Iterator<Item = Case> {
    cases(usual).map(move |draw| tiny(seed, draw))
}

pub fn tiny(seed: u64, draw: u64) -> Case {
    case_on(|dice| walls_and_robots([2..7, 3..7], 2..5, dice), seed, draw)
}

/// Tiny boards with up to five barriers, which the bounds are blind to.
pub fn each_with_barriers(seed: u64, usual: u64) -> impl Iterator<Item = Case> {
    let board = |dice: &mut Dice| {
        let mut puzzle = walls_and_robots([3..8, 3..8], 2..5, dice);
        add_barriers(&mut puzzle, &[1, 2, 3, 5], dice);
        puzzle
    };
    cases(usual).map(move |draw| {
        let mut case = case_on(board, seed, draw);
        case.tuning.core.most_small_cells = 0;
        case
    })
}

/// Tiny boards under the turning rule, with the goal in line with a robot or under it.
pub fn each_in_line(seed: u64, usual: u64) -> impl Iterator<Item = Case> {
    cases(usual).map(move |draw| in_line(seed, draw))
}

fn in_line(seed: u64, draw: u64) -> Case {
    let mut dice = Dice::new(seed, draw);
    let mut puzzle = walls_and_robots([3..7, 3..7], 2..5, &mut dice);
    let robot = dice.pick(puzzle.robots());
    let other = any_cell(&puzzle, &mut dice);
    let in_line = [Cell::new(robot.cell.row, other.col), Cell::new(other.row, robot.cell.col)];
    let goal = dice.pick(&[robot.cell, in_line[0], in_line[1]]);
    puzzle.add_goal((dice.below(3) > 0).then_some(robot.name), goal).unwrap();
    case_of(puzzle, true, dice, draw)
}

fn case_on(board: fn(&mut Dice) -> Puzzle, seed: u64, draw: u64) -> Case {
    let mut dice = Dice::new(seed, draw);
    let mut puzzle = board(&mut dice);
    add_goals(&mut puzzle, &mut dice);
    let must_turn = puzzle.goals().len() == 1 && dice.below(4) == 0;
    case_of(puzzle, must_turn, dice, draw)
}

fn case_of(puzzle: Puzzle, must_turn: bool, mut dice: Dice, draw: u64) -> Case {
    let mut tuning = Tuning::default();
    let Tuning { core, tables, refutations, prices, beams, meetings } = &mut tuning;
    core.level = dice.pick(&hardware::levels());
    core.least_key_bits = dice.pick(&[0, 36, 64, 128, 256]);
    core.most_small_cells = dice.pick(&[0, 1024]);
    tables.blocker_bytes_per_state = dice.pick(&[64, 4096, usize::MAX, usize::MAX]);
    tables.triple_bytes_per_state = dice.pick(&[1, 1 << 12, 1 << 15]);
    tables.group_bytes_per_state = [1, usize::MAX][draw as usize % 2];
    tables.most_group_bytes = 1 << 14;
    (prices.states_before_training, prices.training_steps) = (4, 20);
    prices.slides_per_state = [1, usize::MAX, usize::MAX][draw as usize / 2 % 3];
    refutations.states_per_cell = dice.pick(&[0, 2]);
    meetings.fee = dice.pick(&[0, 0, usize::MAX]);
    meetings.doubt = dice.pick(&[1.0, 0.1, 0.0]);
    core.nodes_per_worker = dice.pick(&[1, 16]);
    meetings.survey_share = [0.5, 8.0, 1e6][draw as usize % 3];
    meetings.tries_per_worker = dice.pick(&[1, 64]);
    beams.fee = dice.pick(&[0, 64, 1 << 19]);
    // The largest crew is slow on a machine with few cores.
    let crew = dice.pick(&[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3]);
    let name = format!("draw {draw}, crew {crew}, must turn: {must_turn}, {tuning:?}\n{puzzle}");
    Case { puzzle, must_turn, tuning, limits: &CREWS[crew], dice, name }
}

fn any_cell(puzzle: &Puzzle, dice: &mut Dice) -> Cell {
    let [row, col] =
        [puzzle.rows(), puzzle.cols()].map(|side| dice.below(side as usize) as u32 + 1);
    Cell::new(row, col)
}

fn board(dice: &mut Dice) -> Puzzle {
    let (sides, robots) = match dice.below(20) {
        0 => ([1..4, 250..300], 1..4),
        8..11 => return in_rooms(dice),
        1 => ([250..300, 1..4], 1..4),
        2 => ([3..7, 3..7], 6..27),
        3..8 => ([7..14, 7..14], 1..5),
        _ => ([1..7, 1..7], 1..6),
    };
    let mut puzzle = walls_and_robots(sides, robots, dice);
    add_barriers(&mut puzzle, &[0, 0, 0, 0, 0, 0, 1, 4], dice);
    puzzle
}

/// A board that whole walls cut into rooms, of which some have no robot. A few walls have a door.
fn in_rooms(dice: &mut Dice) -> Puzzle {
    let robots = dice.pick(&[2, 3, 5, 9]);
    let mut puzzle = walls_and_robots([2..9, 2..9], robots..robots + 1, dice);
    for _ in 0..1 + dice.below(6) {
        let (through, door) = (any_cell(&puzzle, dice), any_cell(&puzzle, dice));
        let side = dice.pick(&[Direction::South, Direction::East]);
        let line = |cell: Cell| if side.is_vertical() { cell.row } else { cell.col };
        for cell in puzzle.cells().filter(|&cell| line(cell) == line(through) && cell != door) {
            puzzle.add_wall(cell, side).unwrap();
        }
    }
    add_barriers(&mut puzzle, &[0, 0, 0, 1], dice);
    puzzle
}

fn add_barriers(puzzle: &mut Puzzle, counts: &[usize], dice: &mut Dice) {
    let names: Vec<char> = puzzle.robots().iter().map(|robot| robot.name).chain(['Z']).collect();
    for _ in 0..dice.pick(counts) {
        let (cell, lean) = (any_cell(puzzle, dice), dice.pick(&[Lean::Slash, Lean::Backslash]));
        _ = puzzle.add_barrier(dice.pick(&names), cell, lean);
    }
}

fn walls_and_robots(sides: [Range<usize>; 2], robots: Range<usize>, dice: &mut Dice) -> Puzzle {
    let [rows, cols] = sides.map(|side| side.start + dice.below(side.len()));
    let mut puzzle = Puzzle::new(rows as u32, cols as u32).unwrap();
    let most_walls = dice.pick(&[6, 60, 60]).min(rows * cols / 2);
    for _ in 0..dice.below(most_walls + 1) {
        puzzle.add_wall(any_cell(&puzzle, dice), dice.pick(&Direction::ALL)).unwrap();
    }
    let mut names: Vec<char> = ('A'..='Z').collect();
    dice.shuffle(&mut names);
    names.truncate((robots.start + dice.below(robots.len())).min(rows * cols));
    for &name in &names {
        while puzzle.add_robot(name, any_cell(&puzzle, dice)).is_err() {}
    }
    puzzle
}

/// Most goals lie where a random game ended, so that most puzzles have a solution.
fn add_goals(puzzle: &mut Puzzle, dice: &mut Dice) {
    let oracle = Oracle { puzzle, must_turn: false };
    let mut end = oracle.start();
    for _ in 0..dice.below(60) {
        let mut moves = oracle.moves(&end);
        if !moves.is_empty() {
            end = moves.swap_remove(dice.below(moves.len())).1;
        }
    }
    let mut robots: Vec<_> = puzzle.robots().iter().map(|it| it.name).zip(end.cells).collect();
    dice.shuffle(&mut robots);
    // Wild goals lie anywhere, and may outnumber the robots of the board or of a room.
    let is_wild = dice.below(4) == 0;
    let are_all_any = dice.below(6) == 0;
    for goal in 0..dice.pick(&[8, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 9]) {
        let (name, cell) = match robots.get(goal) {
            _ if is_wild => (dice.pick(&robots).0, any_cell(puzzle, dice)),
            Some(&robot) => robot,
            None => return,
        };
        let is_named = !are_all_any && dice.below(3) > 0;
        puzzle.add_goal(is_named.then_some(name), cell).unwrap();
    }
}
