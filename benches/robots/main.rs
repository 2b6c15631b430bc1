//! Seeded deals and the two published records, beside the reference and the `ricochetrobots` crate.
//!
//!     cargo bench -p benches --bench robots
//!
//! Each solver takes the deals one after another. Times leave out parsing, and answers are checked.

#[expect(dead_code, reason = "its `main` makes it a program of its own")]
mod reference;

use std::time::Instant;

use ricochet::Limits;
use ricochet::robots::{Deal, Options};

const SEED: u64 = 2026;

fn main() {
    let seeded = |count, robots| (0..count).map(move |draw| Deal::random(SEED, draw, robots));
    let hardest = ["0765+42+2E21BD0F+93", "7650+42+E2302B12+C9"].map(str::parse);
    println!("| Set | Solver | Seconds | Times the reference | Million states a second |");
    println!("|---|---|--:|--:|--:|");
    compare("1,000 deals, 4 robots", &seeded(1000, 4).map(Result::unwrap).collect::<Vec<_>>());
    compare("1,000 deals, 5 robots", &seeded(1000, 5).map(Result::unwrap).collect::<Vec<_>>());
    compare("24 and 25 moves", &hardest.map(Result::unwrap));
}

fn compare(set: &str, deals: &[Deal]) {
    let puzzles: Vec<_> = deals.iter().map(Deal::puzzle).collect();
    let inputs: Vec<_> = puzzles.iter().map(|it| reference::parse(&it.to_string())).collect();
    let yardstick = Run::of(&inputs, |puzzle| {
        let (moves, states) = reference::solve(puzzle, usize::MAX);
        (moves.parse().unwrap(), states as u64)
    });
    yardstick.print(set, "reference", &yardstick);

    let games: Vec<_> = deals.iter().map(peer_game).collect();
    let peer = Run::of(&games, |game| (ricochetrobots::solve(game.clone()).len(), 0));
    for ((found, known), puzzle) in peer.lengths.iter().zip(&yardstick.lengths).zip(&puzzles) {
        // That crate is one move too long on some `any` goals.
        let slack = usize::from(puzzle.goals()[0].robot.is_none());
        assert!((*known..=known + slack).contains(found), "{found} moves for\n{puzzle}");
    }
    peer.print(set, "`ricochetrobots`", &yardstick);

    for (name, limits) in [("one thread", Limits::new().threads(1)), ("all threads", Limits::new())]
    {
        let ours = Run::of(&puzzles, |puzzle| {
            let report = puzzle.solve(&Options::new(), &limits).unwrap();
            (report.outcome.solution().unwrap().moves().len(), report.states)
        });
        assert_eq!(ours.lengths, yardstick.lengths);
        ours.print(set, &format!("`ricochet`, {name}"), &yardstick);
    }
}

/// That crate gives a game ID the barriers that are printed on its tiles, so they are taken off.
fn peer_game(deal: &Deal) -> ricochetrobots::Game {
    let game = ricochetrobots::Game::from_driftingdroids(&deal.to_string()).unwrap();
    let mut board = game.board();
    for cell in 0..=u8::MAX {
        board.set_mirror(ricochetrobots::Position::new(cell % 16, cell / 16), None);
    }
    ricochetrobots::Game::new(board, game.robots(), game.target)
}

struct Run {
    lengths: Vec<usize>,
    /// Zero where a solver does not count them.
    states: u64,
    seconds: f64,
}

impl Run {
    fn of<T>(inputs: &[T], solve: impl Fn(&T) -> (usize, u64)) -> Self {
        let started = Instant::now();
        let (lengths, states): (_, Vec<_>) = inputs.iter().map(solve).unzip();
        Self { lengths, states: states.iter().sum(), seconds: started.elapsed().as_secs_f64() }
    }

    fn print(&self, set: &str, solver: &str, yardstick: &Self) {
        let (seconds, ratio) = (self.seconds, yardstick.seconds / self.seconds);
        let rate = (self.states > 0).then(|| format!("{:.1}", self.states as f64 / seconds / 1e6));
        println!("| {set} | {solver} | {seconds:.3} | {ratio:.1} | {} |", rate.unwrap_or_default());
    }
}
