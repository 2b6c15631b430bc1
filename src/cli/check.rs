//! `ricochet check`: replays solutions, and judges them against the shortest.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use ricochet::robots::{Options, Outcome, Puzzle, Replay, Solution};

use super::exit::Exit;
use super::resources::{LimitFlags, Resources};
use super::source::{PuzzleSource, blame};
use super::transcript::Transcript;
use super::units::counted;

/// Replay a solution, and say whether it is a shortest one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet check puzzle.txt \"AN AE AS CW BS BE\"
  ricochet check puzzle.txt --from student_output.txt --shortest")]
pub struct Arguments {
    #[command(flatten)]
    source: PuzzleSource,
    /// The moves: each a robot's letter and N, S, E or W
    #[arg(required_unless_present = "from")]
    moves: Vec<String>,
    /// Take the solutions from this program's output, or the course's
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    from: Option<PathBuf>,
    /// Reject a solution that is not a shortest one
    #[arg(long)]
    shortest: bool,
    /// Play by the printed game's rule that the robot must turn on its way
    #[arg(long)]
    must_turn: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let clock = Resources::new(&arguments.limits).clock(Duration::ZERO);
    let (puzzle, _) = arguments.source.read(&clock.rest())?;
    let start = Replay::new(&puzzle, arguments.must_turn).map_err(blame(&arguments.source.path))?;
    let transcript = match &arguments.from {
        Some(path) => Transcript::read(path)?,
        None => {
            let solution =
                arguments.moves.join(" ").parse().map_err(blame("the moves".as_ref()))?;
            Transcript { solutions: vec![solution], ..Transcript::default() }
        }
    };
    let (valid, mut exit) = replay_all(&start, &transcript, out)?;
    out.flush()?;
    let options = Options::new().must_turn(arguments.must_turn);
    let solve = |options| {
        Ok::<_, ricochet::Error>(Puzzle::solve(&puzzle, &options, &clock.rest())?.outcome)
    };
    if let Some(cap) = transcript.denial {
        exit = exit.max(judge_denial(&solve(options.clone().max_moves(cap))?, out)?);
    }
    let Some(least) = valid.iter().map(|(_, solution)| solution.moves().len() as u64).min() else {
        return Ok(exit);
    };
    // One solution needs only the proof that none is shorter.
    let cap = if transcript.is_list { least } else { least.saturating_sub(1) };
    let outcome = solve(options.max_moves(cap).all_solutions(transcript.is_list))?;
    let verdict = judge(&outcome, &valid, least, transcript.is_list, out)?;
    Ok(if arguments.shortest || verdict == Exit::Interrupted { exit.max(verdict) } else { exit })
}

/// Each solution with its number in the list.
type Numbered<'a> = Vec<(usize, &'a Solution)>;

/// Reports faults and repeats, and returns the distinct solutions that solve the puzzle.
fn replay_all<'a>(
    start: &Replay,
    transcript: &'a Transcript,
    out: &mut dyn Write,
) -> std::io::Result<(Numbered<'a>, Exit)> {
    let (mut valid, mut exit, mut numbers) = (Vec::new(), Exit::Answered, HashMap::new());
    for (number, solution) in (1..).zip(&transcript.solutions) {
        let first = *numbers.entry(solution).or_insert(number);
        let name = if transcript.is_list { format!("solution {number}: ") } else { String::new() };
        if first != number {
            writeln!(out, "{name}repeats solution {first}")?;
        } else if let Err(fault) = replay(start.clone(), solution) {
            writeln!(out, "{name}rejected: {fault}")?;
            exit = Exit::Failed;
        } else {
            valid.push((number, solution));
        }
    }
    if transcript.is_list {
        let (listed, distinct) = (transcript.solutions.len(), numbers.len());
        let (rejected, repeats) = (distinct - valid.len(), counted(listed - distinct, "repeat"));
        writeln!(
            out,
            "{} listed: {} valid, {rejected} rejected, {repeats}",
            counted(listed, "solution"),
            valid.len()
        )?;
    } else if let [(_, solution)] = valid[..] {
        writeln!(out, "valid: solves the puzzle in {}", counted(solution.moves().len(), "move"))?;
    }
    Ok((valid, exit))
}

fn replay(mut game: Replay, solution: &Solution) -> Result<(), String> {
    for (number, &step) in (1..).zip(solution.moves()) {
        game.play(step).map_err(|why| format!("move {number} ({step}) is illegal: {why}"))?;
    }
    game.open_goal().map_or(Ok(()), |goal| {
        let owner = goal.robot.map_or("any robot".into(), |name| format!("robot {name}"));
        Err(format!("the goal for {owner} at {} is left open", goal.cell))
    })
}

/// `least` is the length of the shortest of the `valid` solutions.
fn judge(
    outcome: &Outcome,
    valid: &Numbered,
    least: u64,
    is_list: bool,
    out: &mut dyn Write,
) -> std::io::Result<Exit> {
    let shortest = match outcome {
        Outcome::Solved { solution, .. } => solution.moves().len() as u64,
        Outcome::GaveUp { best: Some(best), .. } if (best.moves().len() as u64) < least => {
            writeln!(
                out,
                "not shortest: there is a solution of {}",
                counted(best.moves().len(), "move")
            )?;
            return Ok(Exit::Failed);
        }
        Outcome::GaveUp { stop, lower_bound, .. } if *lower_bound < least => {
            writeln!(
                out,
                "not known to be shortest: {stop}, and a solution takes at least {lower_bound} moves"
            )?;
            return Ok((*stop).into());
        }
        _ => least,
    };
    let longer: Numbered =
        valid.iter().copied().filter(|(_, it)| it.moves().len() as u64 > shortest).collect();
    for (number, solution) in &longer {
        let name = if is_list { format!("solution {number}: ") } else { String::new() };
        writeln!(
            out,
            "{name}not shortest: it has {} moves, and {shortest} are enough",
            solution.moves().len()
        )?;
    }
    if longer.is_empty() {
        writeln!(out, "shortest: no solution has fewer moves")?;
    }
    if let Some(all) = outcome.all_solutions() {
        let missing = all.count().saturating_sub((valid.len() - longer.len()) as u64);
        writeln!(out, "{missing} missing, of {} shortest solutions", all.count())?;
    } else if let (true, Outcome::GaveUp { stop, .. }) = (is_list, outcome) {
        writeln!(out, "not known how many are missing: {stop}")?;
    }
    Ok(if longer.is_empty() { Exit::Answered } else { Exit::Failed })
}

fn judge_denial(outcome: &Outcome, out: &mut dyn Write) -> std::io::Result<Exit> {
    match outcome {
        Outcome::Solved { solution, .. } => writeln!(
            out,
            "rejected: it says `no solutions`, but this solves the puzzle: {solution}"
        )
        .map(|()| Exit::Failed),
        Outcome::GaveUp { stop, .. } => {
            writeln!(out, "not known whether `no solutions` is right: {stop}")
                .map(|()| (*stop).into())
        }
        _ => writeln!(out, "valid: `no solutions` is right").map(|()| Exit::Answered),
    }
}
