//! Robot puzzles: what the page draws, how it edits them, and its searches.

use ricochet::answer::{Mapped, PuzzleQuestion};
use ricochet::render::{Image, PuzzlePicture};
use ricochet::robots::{
    Cell, Deal, Goal, GoalChoice, Move, Puzzle, Reach, Replay, Solution, Target, Tile,
};
use ricochet::{Direction, Error, Limits};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::written;

type Place = [u32; 2];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    text: String,
    moves: Vec<String>,
    must_turn: bool,
    barriers: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    Tiles {
        digits: String,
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
    /// Leaves the robots where they are, and goes on to the next printed target.
    NextTarget,
}

/// The game ID where there is one, for it makes a short link.
pub fn text(puzzle: &Puzzle) -> String {
    let deal = puzzle.to_deal().ok().filter(|deal| deal.puzzle() == *puzzle);
    deal.map_or_else(|| puzzle.to_string(), |deal| deal.to_string())
}

pub fn deal(seed: u32) -> Result<Value, Error> {
    Ok(text(&Deal::random(seed.into(), 0, 4)?.puzzle()).into())
}

pub fn blank(rows: u32, cols: u32) -> Result<Value, Error> {
    let mut puzzle = Puzzle::new(rows, cols)?;
    puzzle.add_robot('R', Cell::new(1, 1))?;
    puzzle.add_goal(Some('R'), Cell::new(rows, cols))?;
    Ok(text(&puzzle).into())
}

pub fn tiles() -> Value {
    Tile::all().map(|it| json!({ "digit": it.digit, "name": it.name, "board": board(&it.board, &it.targets) })).collect()
}

impl Position {
    fn start(&self) -> Result<Puzzle, Error> {
        let puzzle: Puzzle = self.text.parse()?;
        crate::check_size(puzzle.rows(), puzzle.cols())?;
        let mut question = PuzzleQuestion::default();
        question.barriers = self.barriers;
        question.set_up(puzzle)
    }

    fn played(&self) -> Result<Solution, Error> {
        self.moves.join(" ").parse()
    }

    fn now(&self) -> Result<Puzzle, Error> {
        let mut puzzle = self.start()?;
        puzzle.play(&self.played()?).map(|()| puzzle)
    }

    pub fn view(&self) -> Result<Value, Error> {
        let (start, now) = (self.start()?, self.now()?);
        let (mut game, mut trails) = (Replay::new(&start, self.must_turn)?, Vec::new());
        for &step in self.played()?.moves() {
            let course = game.play(step).map_err(|why| Error::Usage(why.to_string()))?;
            trails.push(json!({ "name": step.robot, "cells": Vec::from_iter(course.into_iter().map(place)) }));
        }
        let robots =
            now.robots().iter().map(|it| json!({ "name": it.name, "cell": place(it.cell) }));
        let goals =
            now.goals().iter().map(|it| json!({ "name": it.robot, "cell": place(it.cell) }));
        Ok(json!({
            "board": board(&now, &now.targets()),
            "robots": robots.collect::<Value>(),
            "goals": goals.collect::<Value>(),
            "trails": trails,
            "isSolved": !now.goals().is_empty() && game.open_goal().is_none(),
            "tiles": now.tile_digits(),
            "file": now.to_string(),
        }))
    }

    /// The new text, in which the moves have been played.
    pub fn edited(&self, edit: Edit) -> Result<Value, Error> {
        let (mut puzzle, cell): (Puzzle, _) =
            (self.text.parse()?, |[row, col]: Place| Cell::new(row, col));
        puzzle.set_robots(self.now()?.robots())?;
        let (targets, goals) = (puzzle.targets(), puzzle.goals().to_vec());
        let choice = |goal: &Goal| GoalChoice::At(goal.robot, goal.cell);
        match edit {
            Edit::Tiles { digits } => {
                let old = std::mem::replace(&mut puzzle, Puzzle::of_tiles(&digits)?);
                let fits = (old.rows(), old.cols()) == (puzzle.rows(), puzzle.cols())
                    && !targets.is_empty();
                puzzle.set_robots(
                    if fits { old } else { Deal::random(1, 0, 4)?.puzzle() }.robots(),
                )?;
                let kept = targets.iter().find(|it| goals.iter().any(|goal| goal.cell == it.cell));
                kept.inspect(|it| _ = puzzle.set_goals(&[GoalChoice::Printed(it.robot, it.shape)]));
                if puzzle.goals().is_empty() {
                    next_target(&mut puzzle)?;
                }
            }
            Edit::Wall { cell: at, side } => match side.parse()? {
                side if puzzle.has_wall(cell(at), side) => puzzle.remove_wall(cell(at), side),
                side => puzzle.add_wall(cell(at), side)?,
            },
            Edit::Robot { name, cell: at } => puzzle.move_robot(name, cell(at))?,
            Edit::RemoveRobot { name } => puzzle.remove_robot(name),
            Edit::Goal { name, cell: at } => {
                let others = goals
                    .iter()
                    .filter(|it| it.cell != cell(at) && (it.robot != name || name.is_none()));
                let is_new = goals.iter().all(|it| it.cell != cell(at));
                let own = is_new.then_some(GoalChoice::At(name, cell(at)));
                puzzle.set_goals(&match targets.iter().find(|it| it.cell == cell(at)) {
                    Some(target) => vec![GoalChoice::At(target.robot, target.cell)],
                    None => others.map(choice).chain(own).collect(),
                })?;
            }
            Edit::NextTarget => next_target(&mut puzzle)?,
        }
        Ok(text(&puzzle).into())
    }

    pub fn picture(&self) -> Result<Value, Error> {
        written(|out| {
            PuzzlePicture::new(&self.now().map_err(std::io::Error::other)?).write(Image::Svg, out)
        })
    }

    /// Under the turning rule, the turns that are already made are not counted.
    pub fn solve(&self, limits: &Limits) -> Result<Value, Error> {
        let mut asked = PuzzleQuestion::default();
        asked.must_turn = self.must_turn;
        let answer = asked.ask(&self.now()?, limits)?.answer;
        let moves = answer
            .solution
            .as_ref()
            .map(|it| Vec::from_iter(it.moves().iter().map(Move::to_string)));
        Ok(
            json!({ "status": answer.status, "lower": answer.lower_bound.and_then(|it| it.to_u64()), "moves": moves }),
        )
    }

    pub fn reach(&self, robot: char, limits: &Limits) -> Result<Value, Error> {
        let mut asked = PuzzleQuestion::default();
        asked.visualize = Some(Mapped::Robot(robot));
        let (puzzle, mut labels) = (self.now()?, Vec::new());
        for (_, map) in asked.ask_for_maps(&puzzle, limits)?.maps {
            labels.extend(puzzle.cells().zip(map.rows().flatten()).filter_map(|(cell, reach)| {
                let label = reach
                    .moves()
                    .map(|it| it.to_string())
                    .or((*reach == Reach::Open).then(|| "?".into()))?;
                Some(json!({ "cell": place(cell), "label": label }))
            }));
        }
        Ok(labels.into())
    }
}

/// Strides through the targets, so that the colours take turns.
fn next_target(puzzle: &mut Puzzle) -> Result<(), Error> {
    let (goals, targets) = (puzzle.target_goals()?, puzzle.targets());
    let now = targets.iter().position(|it| puzzle.goals().iter().any(|goal| goal.cell == it.cell));
    let stride = if goals.len() % 7 == 0 { 1 } else { 7 };
    puzzle.set_goals(&[goals[now.map_or(0, |now| (now + stride) % goals.len())]])
}

fn place(cell: Cell) -> Place {
    [cell.row, cell.col]
}

fn board(puzzle: &Puzzle, targets: &[Target]) -> Value {
    let cells = |test: &dyn Fn(Cell) -> bool| {
        Vec::from_iter(puzzle.cells().filter(|&it| test(it)).map(place))
    };
    let target = |it: &Target| json!({ "name": it.robot, "shape": it.shape.to_string(), "title": it.to_string(), "cell": place(it.cell) });
    let barrier = |cell| {
        puzzle
            .barrier(cell)
            .map(|it| json!({ "name": it.robot, "lean": it.lean.symbol(), "cell": place(cell) }))
    };
    json!({
        "rows": puzzle.rows(),
        "cols": puzzle.cols(),
        "east": cells(&|cell| puzzle.has_wall(cell, Direction::East)),
        "south": cells(&|cell| puzzle.has_wall(cell, Direction::South)),
        "solid": cells(&|cell| Direction::ALL.into_iter().all(|side| puzzle.has_wall(cell, side))),
        "targets": targets.iter().map(target).collect::<Value>(),
        "barriers": puzzle.cells().filter_map(barrier).collect::<Value>(),
    })
}
