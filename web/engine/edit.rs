//! Changes to a puzzle's start. Each leaves alone all that it is not about.

use std::fmt::Write;

use ricochet::robots::{Cell, Deal, Goal, GoalChoice, Puzzle, Replay, Target};
use ricochet::{Direction, Error};
use serde::Deserialize;
use ts_rs::TS;

use crate::board::Solids;
use crate::puzzle::Position;
use crate::tiles::{quarter_of, tile_digits};
use crate::{Place, without_lines};

/// The tiles of the other quarters, when the first is laid on a board that has none.
const FIRST_TILES: &str = "0123";

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    /// Quarters count clockwise from the upper left.
    Tile {
        quarter: u8,
        digit: char,
    },
    Barriers {
        on: bool,
    },
    /// Builds a wall or takes it away.
    Wall {
        cell: Place,
        side: String,
    },
    Robot {
        name: char,
        cell: Place,
    },
    RemoveRobot {
        name: char,
    },
    /// Adds a goal or takes it away. A printed target replaces all others.
    Goal {
        name: Option<char>,
        cell: Place,
    },
    /// Begins a round where the robots stand, with the next printed target.
    NextTarget,
}

/// Another start begins a new round. Barriers are a rule, under which the moves stay as far as they are the same.
pub fn edited(position: Position, edit: Edit) -> Result<Position, Error> {
    let old = position.start()?;
    let mut puzzle = old.clone();
    let is_rule = matches!(edit, Edit::Barriers { .. });
    let at = |[row, col]: Place| Cell::new(row, col);
    match edit {
        Edit::Tile { quarter, digit } => puzzle = with_tile(&puzzle, quarter.into(), digit)?,
        Edit::Barriers { on: false } => {
            puzzle = without_lines(&puzzle.to_string(), "diagonal").parse()?;
        }
        Edit::Barriers { on: true } => {
            if let Some(digits) = tile_digits(&puzzle) {
                add_barriers(&mut puzzle, &with_barriers(&digits)?)?;
            }
        }
        Edit::Wall { cell, side } => {
            let targets = puzzle.targets();
            let side = side.parse()?;
            set_wall(&mut puzzle, at(cell), side, None)?;
            puzzle = with_targets(&puzzle, &targets)?;
        }
        Edit::Robot { cell, .. } | Edit::Goal { cell, .. } if Solids::of(&puzzle).has(at(cell)) => {
            return Err(Error::Usage("that square is walled in, so nothing can go there".into()));
        }
        Edit::Robot { name, cell } => puzzle.move_robot(name, at(cell))?,
        Edit::RemoveRobot { name } => puzzle.remove_robot(name),
        Edit::Goal { name, cell } => toggle_goal(&mut puzzle, name, at(cell))?,
        Edit::NextTarget => {
            puzzle = position.now()?;
            next_target(&mut puzzle)?;
        }
    }
    if position.must_turn && puzzle.goals().len() != 1 {
        let advice = "the turning rule needs exactly one goal; untick it first";
        return Err(Error::Usage(advice.into()));
    }
    let [mut before, mut after] = [Replay::new(&old, false)?, Replay::new(&puzzle, false)?];
    let is_same =
        |word: &&String| word.parse().is_ok_and(|step| before.play(step) == after.play(step));
    let kept = position.moves.iter().filter(|_| is_rule || puzzle == old).take_while(is_same);
    Position { text: puzzle.to_string(), moves: kept.cloned().collect(), ..position }.settled()
}

/// `None` builds it if it is not there, and takes it away if it is.
fn set_wall(
    puzzle: &mut Puzzle,
    cell: Cell,
    side: Direction,
    is_walled: Option<bool>,
) -> Result<(), Error> {
    if is_walled.unwrap_or(!puzzle.has_wall(cell, side)) {
        return puzzle.add_wall(cell, side);
    }
    puzzle.remove_wall(cell, side);
    Ok(())
}

/// Lists the targets in the puzzle's text, unless its walls still tell them.
fn with_targets(puzzle: &Puzzle, targets: &[Target]) -> Result<Puzzle, Error> {
    let mut text = without_lines(&puzzle.to_string(), "target");
    if text.parse::<Puzzle>()?.targets() != targets {
        for Target { robot, shape, cell, .. } in targets {
            let owner = robot.map_or("any".into(), String::from);
            _ = writeln!(text, "target {owner} {} {} {shape}", cell.row, cell.col);
        }
    }
    text.parse()
}

/// A bare board of these tiles, with their barriers.
fn with_barriers(digits: &str) -> Result<Puzzle, Error> {
    let mut printed = Puzzle::of_tiles(digits)?;
    printed.add_printed_barriers()?;
    Ok(printed)
}

/// Moves each robot that stands where a barrier is `printed` to the nearest free cell.
fn step_aside(puzzle: &mut Puzzle, printed: &Puzzle) -> Result<(), Error> {
    let solids = Solids::of(printed);
    for robot in puzzle.robots().to_vec().iter().filter(|it| printed.barrier(it.cell).is_some()) {
        let is_free = |&cell: &Cell| {
            printed.barrier(cell).is_none()
                && !solids.has(cell)
                && puzzle.robots().iter().all(|it| it.cell != cell)
        };
        let steps = |to: &Cell| to.row.abs_diff(robot.cell.row) + to.col.abs_diff(robot.cell.col);
        let nearest = puzzle.cells().filter(is_free).min_by_key(steps);
        puzzle.move_robot(robot.name, nearest.unwrap_or(robot.cell))?;
    }
    Ok(())
}

fn add_barriers(puzzle: &mut Puzzle, printed: &Puzzle) -> Result<(), Error> {
    if let Some(robot) = puzzle.robots().iter().find(|it| printed.barrier(it.cell).is_some()) {
        return Err(Error::Usage(format!(
            "robot {} stands where a barrier is printed; move it under Set up first",
            robot.name
        )));
    }
    for cell in printed.cells() {
        if let (Some(barrier), None) = (printed.barrier(cell), puzzle.barrier(cell)) {
            puzzle.add_barrier(barrier.robot, cell, barrier.lean)?;
        }
    }
    Ok(())
}

/// A tile is laid as it is pictured, barriers and all.
fn with_tile(old: &Puzzle, quarter: usize, digit: char) -> Result<Puzzle, Error> {
    let old_digits = tile_digits(old);
    let digits = old_digits.as_deref().unwrap_or(FIRST_TILES).chars().enumerate();
    let digits: String = digits.map(|(at, old)| if at == quarter { digit } else { old }).collect();
    let mut puzzle = Puzzle::of_tiles(&digits)?;
    let targets = puzzle.targets();
    if let Some(old_digits) = &old_digits {
        let printed = Puzzle::of_tiles(old_digits)?;
        for cell in old.cells().filter(|&cell| quarter_of(cell) != quarter) {
            for side in [Direction::East, Direction::South] {
                let is_walled = old.has_wall(cell, side);
                if is_walled != printed.has_wall(cell, side) {
                    set_wall(&mut puzzle, cell, side, Some(is_walled))?;
                }
            }
        }
        puzzle.set_robots(old.robots())?;
    } else {
        puzzle.set_robots(Deal::random(1, 0, 4)?.puzzle().robots())?;
    }
    let mut puzzle = with_targets(&puzzle, &targets)?;
    let had_barriers = old.cells().any(|cell| old.barrier(cell).is_some());
    if had_barriers || Puzzle::of_tiles(&digit.to_string().repeat(4))?.has_printed_barriers() {
        let printed = with_barriers(&digits)?;
        step_aside(&mut puzzle, &printed)?;
        add_barriers(&mut puzzle, &printed)?;
    }
    let stays = |goal: &&Goal| old_digits.is_some() && quarter_of(goal.cell) != quarter;
    puzzle.set_goals(&Vec::from_iter(old.goals().iter().filter(stays).map(choice)))?;
    let was_goal = |target: &&Target| old.goals().iter().any(|goal| goal.cell == target.cell);
    if puzzle.goals().is_empty() {
        let old_targets = old.targets();
        let same =
            old_targets.iter().find(was_goal).map(|it| GoalChoice::Printed(it.robot, it.shape));
        if same.is_none_or(|same| puzzle.set_goals(&[same]).is_err()) {
            next_target(&mut puzzle)?;
        }
    }
    Ok(puzzle)
}

fn choice(goal: &Goal) -> GoalChoice {
    GoalChoice::At(goal.robot, goal.cell)
}

fn toggle_goal(puzzle: &mut Puzzle, name: Option<char>, cell: Cell) -> Result<(), Error> {
    if let Some(target) = puzzle.targets().iter().find(|target| target.cell == cell) {
        return puzzle.set_goals(&[GoalChoice::At(target.robot, cell)]);
    }
    let goals = puzzle.goals();
    let new = goals.iter().all(|goal| goal.cell != cell).then_some(GoalChoice::At(name, cell));
    // A new goal takes the place of its robot's old one.
    let is_replaced = |goal: &Goal| new.is_some() && name.is_some() && goal.robot == name;
    let stays = |goal: &&Goal| goal.cell != cell && !is_replaced(goal);
    puzzle.set_goals(&Vec::from_iter(goals.iter().filter(stays).map(choice).chain(new)))
}

/// Strides through the targets, so that the colours take turns. It skips those of missing robots.
fn next_target(puzzle: &mut Puzzle) -> Result<(), Error> {
    let goals = puzzle.target_goals()?;
    let is_goal = |target: &Target| puzzle.goals().iter().any(|goal| goal.cell == target.cell);
    let now = puzzle.targets().iter().position(is_goal);
    let stride = if goals.len() % 7 == 0 { 1 } else { 7 };
    let first = now.map_or(0, |now| now + stride);
    for step in 0..goals.len() {
        if puzzle.set_goals(&[goals[(first + step * stride) % goals.len()]]).is_ok() {
            return Ok(());
        }
    }
    Err(Error::Usage("no target has its robot on the board; add one under Set up".into()))
}
