//! A robot puzzle, with the moves that have been played on it.

use ricochet::Error;
use ricochet::render::Image;
use ricochet::robots::{Cell, Deal, Move, Puzzle, Replay, Solution};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::board::{Board, place};
use crate::tiles::tile_digits;
use crate::{Picture, Place, check_size, small_limits};

#[derive(Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// The start, with its barriers.
    pub text: String,
    pub moves: Vec<String>,
    pub must_turn: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    board: Board,
    robots: Vec<Robot>,
    goals: Vec<Goal>,
    trails: Vec<Trail>,
    is_solved: bool,
    tiles: Option<String>,
    has_printed_barriers: bool,
}

#[derive(Serialize, TS)]
pub struct Robot {
    name: char,
    cell: Place,
}

#[derive(Serialize, TS)]
pub struct Goal {
    name: Option<char>,
    cell: Place,
}

/// The course of one move.
#[derive(Serialize, TS)]
pub struct Trail {
    name: char,
    cells: Vec<Place>,
}

#[derive(Serialize, TS)]
pub struct GameId {
    id: String,
    barriers: bool,
}

/// With `barriers`, it deals until the tiles have some, and no robot stands on one.
pub fn deal(seed: u32, barriers: bool) -> Result<String, Error> {
    let mut draw = 0;
    loop {
        let deal = Deal::random(seed.into(), draw, 4)?;
        if !barriers {
            return Ok(deal.puzzle().to_string());
        } else if let Ok(puzzle) = deal.puzzle_with_barriers()
            && deal.has_barriers()
        {
            return Ok(puzzle.to_string());
        }
        draw += 1;
    }
}

pub fn blank(rows: u32, cols: u32) -> Result<String, Error> {
    check_size(rows, cols)?;
    let mut puzzle = Puzzle::new(rows, cols)?;
    puzzle.add_robot('R', Cell::new(1, 1))?;
    puzzle.add_goal(Some('R'), Cell::new(rows, cols))?;
    Ok(puzzle.to_string())
}

impl Position {
    /// A puzzle as it was read, with the rule and the moves of its `# page:` line.
    pub fn of(puzzle: Puzzle) -> Self {
        let (start, moves, must_turn) = puzzle.into_round();
        let moves = moves.iter().map(Move::to_string).collect();
        Self { text: start.to_string(), moves, must_turn }
    }

    pub fn start(&self) -> Result<Puzzle, Error> {
        let puzzle: Puzzle = self.text.parse()?;
        check_size(puzzle.rows(), puzzle.cols())?;
        Ok(puzzle)
    }

    pub fn played(&self) -> Result<Solution, Error> {
        self.moves.join(" ").parse()
    }

    pub fn now(&self) -> Result<Puzzle, Error> {
        let mut puzzle = self.start()?;
        puzzle.play(&self.played()?)?;
        Ok(puzzle)
    }

    /// The same in the project's own text, with its moves as far as they are legal.
    pub fn settled(self) -> Result<Self, Error> {
        let start = self.start()?;
        let mut game = Replay::new(&start, self.must_turn)?;
        let mut moves = Vec::new();
        for word in &self.moves {
            match word.parse() {
                Ok(step) if game.play(step).is_ok() => moves.push(step.to_string()),
                _ => break,
            }
        }
        Ok(Self { text: start.to_string(), moves, ..self })
    }

    pub fn view(self) -> Result<View, Error> {
        let start = self.start()?;
        let mut game = Replay::new(&start, self.must_turn)?;
        let mut trails = Vec::new();
        for &step in self.played()?.moves() {
            let course = game.play(step).map_err(|why| Error::Usage(why.to_string()))?;
            trails.push(Trail { name: step.robot, cells: course.into_iter().map(place).collect() });
        }
        let robots = game.robots().iter().map(|it| Robot { name: it.name, cell: place(it.cell) });
        let goals = start.goals().iter().map(|it| Goal { name: it.robot, cell: place(it.cell) });
        let tiles = tile_digits(&start);
        let printed = tiles.as_deref().map(Puzzle::of_tiles).transpose()?;
        Ok(View {
            board: Board::of(&start, &start.targets()),
            robots: robots.collect(),
            goals: goals.collect(),
            trails,
            is_solved: !start.goals().is_empty() && game.open_goal().is_none(),
            tiles,
            has_printed_barriers: printed.is_some_and(|board| board.has_printed_barriers()),
        })
    }

    /// The start as a game ID, if one holds all of it.
    pub fn game_id(self) -> Result<Option<GameId>, Error> {
        let bare: Puzzle = crate::without_lines(&self.text, "diagonal").parse()?;
        let Ok(deal) = bare.to_deal() else { return Ok(None) };
        let barriers = bare.to_string() != self.text;
        let dealt = if barriers { deal.puzzle_with_barriers().ok() } else { Some(deal.puzzle()) };
        let is_whole = dealt.is_some_and(|dealt| dealt.to_string() == self.text);
        Ok(is_whole.then(|| GameId { id: deal.to_string(), barriers }))
    }

    /// It shows the start, which is what another player is to solve.
    pub fn picture(self) -> Result<Picture, Error> {
        let bytes = Image::Svg.of_puzzle(&self.start()?, None, &small_limits())?;
        Ok(Picture { name: "puzzle.svg", bytes })
    }
}
