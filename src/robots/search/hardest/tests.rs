//! Every start at once, against the oracle on each start in turn.

use std::collections::BTreeMap;

use crate::dice::{Dice, cases};
use crate::robots::search::tests::Oracle;
use crate::robots::{Cell, Puzzle};
use crate::{Direction, Limits};

fn distance(puzzle: &Puzzle) -> Option<usize> {
    let found = Oracle { puzzle, must_turn: false }.solve(usize::MAX);
    (found.count > 0).then(|| found.depth())
}

#[test]
fn the_counts_and_the_starts_match_the_oracle() {
    for draw in cases(60) {
        let (mut dice, limits) = (Dice::new(12, draw), Limits::new());
        let (rows, cols, robots) =
            dice.pick(&[(3, 3, 4), (2, 4, 4), (3, 4, 3), (16, 1, 3), (2, 16, 2), (16, 16, 1)]);
        let mut puzzle = Puzzle::new(rows, cols).unwrap();
        let cells: Vec<Cell> = puzzle.board.cells().collect();
        for _ in 0..dice.below(cells.len() / 2) {
            puzzle.add_wall(dice.pick(&cells), dice.pick(&Direction::ALL)).unwrap();
        }
        ('A'..).zip(&cells[..robots]).for_each(|(name, &at)| puzzle.add_robot(name, at).unwrap());
        let owner = dice.pick(&[Some('A'), Some('A'), None]);
        puzzle.add_goal(owner, dice.pick(&cells)).unwrap();

        let is_free = |&cell: &Cell| Direction::ALL.iter().any(|&way| !puzzle.has_wall(cell, way));
        let mut starts = vec![Vec::new()];
        for robot in 0..robots {
            let is_sorted = robot > usize::from(owner.is_some());
            let longer = |start: &Vec<Cell>| {
                let fits =
                    |it: &Cell| !start.contains(it) && (!is_sorted || start.last() < Some(it));
                let next = cells.iter().copied().filter(is_free).filter(fits);
                next.map(|cell| [&start[..], &[cell]].concat()).collect::<Vec<_>>()
            };
            starts = starts.iter().flat_map(longer).collect();
        }
        let mut expected = BTreeMap::new();
        for start in starts {
            let mut placed = puzzle.clone();
            placed.robots.iter_mut().zip(start).for_each(|(robot, cell)| robot.cell = cell);
            *expected.entry(distance(&placed)).or_insert(0) += 1;
        }
        let found = puzzle.hardest(&limits).unwrap();
        assert_eq!(found.unsolvable_starts, expected.remove(&None).or(Some(0)), "{puzzle}");
        assert!(found.starts_by_moves.iter().eq(expected.values()), "{puzzle}");
        let most = found.starts_by_moves.len().checked_sub(1);
        assert!(found.starts.iter().all(|start| distance(start) == most), "{puzzle}");
        if let Some(&count) = found.starts_by_moves.get(1) {
            let mut all: Vec<_> =
                puzzle.starts(Some(1), count as usize, draw, &limits).unwrap().collect();
            assert!(all.iter().all(|start| distance(start) == Some(1)), "{puzzle}");
            all.sort_by_key(Puzzle::to_string);
            all.dedup();
            assert_eq!(all.len() as u64, count);
        }
    }
}
