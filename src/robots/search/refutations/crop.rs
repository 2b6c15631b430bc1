//! Cuts a board to the part that its robots can get to, before any table is made for it.

use crate::limits::Budget;
use crate::robots::board::Board;
use crate::robots::{Cell, Goal, Puzzle, Robot};
use crate::{Direction, Stop};

/// The puzzle on the smallest rectangle that holds its robots and its `goals` and is walled all round,
/// if that is at most half of a board of more than `least_cells`.
///
/// It pushes out each side for as long as that has a gap, so it takes no longer than the rectangle
/// is large, and far less on a board that has none.
pub fn cropped(
    puzzle: &Puzzle,
    goals: &[Goal],
    least_cells: usize,
    budget: &Budget,
) -> Result<Option<Puzzle>, Stop> {
    let board = &puzzle.board;
    let cells = board.rows as usize * board.cols as usize;
    let mut held =
        puzzle.robots.iter().map(|robot| robot.cell).chain(goals.iter().map(|goal| goal.cell));
    let Some(first) = held.next().filter(|_| cells > least_cells) else { return Ok(None) };
    let mut corners = held.fold([first; 2], stretched);
    for turn in 0.. {
        budget.check_at(turn)?;
        let [first, last] = corners;
        if 2 * (last.row + 1 - first.row) as usize * (last.col + 1 - first.col) as usize > cells {
            return Ok(None);
        }
        let beyond = Direction::ALL.into_iter().filter_map(|side| gap(board, corners, side));
        let wider = beyond.fold(corners, stretched);
        if wider == corners {
            break;
        }
        corners = wider;
    }
    Ok(Some(part(puzzle, corners, &puzzle.robots, goals)))
}

/// Some of a puzzle's robots and goals, on the cells from one corner to the other.
pub fn part(puzzle: &Puzzle, [first, last]: [Cell; 2], robots: &[Robot], goals: &[Goal]) -> Puzzle {
    let moved = |cell: Cell| Cell::new(cell.row + 1 - first.row, cell.col + 1 - first.col);
    let part = Puzzle::of_parts(
        puzzle.board.part(first, last),
        robots.iter().map(|&robot| Robot { cell: moved(robot.cell), ..robot }).collect(),
        goals.iter().map(|&goal| Goal { cell: moved(goal.cell), ..goal }).collect(),
    );
    Puzzle { round: puzzle.round.clone(), ..part }
}

/// The upper left and lower right corners of a rectangle that also holds `cell`.
pub fn stretched([first, last]: [Cell; 2], cell: Cell) -> [Cell; 2] {
    [
        Cell::new(first.row.min(cell.row), first.col.min(cell.col)),
        Cell::new(last.row.max(cell.row), last.col.max(cell.col)),
    ]
}

/// A cell beyond one side of the rectangle that no wall shuts off from it.
fn gap(board: &Board, [first, last]: [Cell; 2], side: Direction) -> Option<Cell> {
    let [from, to] = match side {
        Direction::North => [first, Cell::new(first.row, last.col)],
        Direction::South => [Cell::new(last.row, first.col), last],
        Direction::West => [first, Cell::new(last.row, first.col)],
        Direction::East => [Cell::new(first.row, last.col), last],
    };
    if !board.contains(from.toward(side)) {
        return None;
    }
    let mut edge =
        (from.row..=to.row).flat_map(|row| (from.col..=to.col).map(move |col| Cell::new(row, col)));
    edge.find(|&cell| !board.has_wall(cell, side)).map(|cell| cell.toward(side))
}
