//! Judges an output about a puzzle: each statement as it comes, and then the whole.

use super::maps::Maps;
use super::solutions::Solutions;
use super::statement::Statement;
use super::truth::Truth;
use super::{Judgement, Verdict};
use crate::answer::Number;
use crate::units::counted;
use crate::{Error, Fault};

pub(super) struct PuzzleCheck<'a, 'b> {
    pub truth: &'b mut Truth<'a>,
    pub judgement: &'b mut Judgement,
    pub solutions: Solutions<'a>,
    maps: Maps,
    count: Option<(Number, Option<u64>)>,
    denial: Option<Option<u64>>,
}

impl<'a, 'b> PuzzleCheck<'a, 'b> {
    pub fn new(
        truth: &'b mut Truth<'a>,
        judgement: &'b mut Judgement,
        mut solutions: Solutions<'a>,
    ) -> Self {
        solutions.is_list = truth.question.all_solutions;
        Self { truth, judgement, solutions, maps: Maps::default(), count: None, denial: None }
    }

    pub fn take(&mut self, statement: Statement) -> Result<(), Error> {
        match statement {
            Statement::Move(step) => self.solutions.play(step)?,
            Statement::ColourMove(mut step) => {
                step.robot = self.truth.puzzle.robot_of_colour(step.robot);
                self.solutions.play(step)?
            }
            Statement::End(stated) => self.solutions.end(stated, self.truth, self.judgement)?,
            Statement::Count(count, length) => {
                (self.count, self.solutions.is_list) = (Some((count, length)), true)
            }
            Statement::Denial(cap) => self.denial = Some(cap),
            Statement::Board(text) => {
                let fault = self.solutions.compare_board(&text, self.truth.puzzle).err();
                fault.inspect(|fault| {
                    self.judgement.note(Verdict::Misprinted, format!("misprinted: {fault}"))
                });
            }
            Statement::Map(robot) => self.maps.begin(robot),
            Statement::MapRow(row) => self.maps.row(&row, self.truth, self.judgement),
        }
        Ok(())
    }

    pub fn conclude(&mut self) -> Result<(), Error> {
        let has_solutions = self.solutions.listed > 0 || self.denial.is_some();
        let wants_all = self.truth.question.all_solutions;
        if !has_solutions && self.maps.seen.is_empty() && !(wants_all && self.count.is_some()) {
            let help = "expected lines such as `robot A moves north` or `AN BE`";
            return Err(Fault::new(format!("no moves found: {help}")).into());
        }
        self.maps.finish(self.truth, self.judgement);
        self.sum_up_replays();
        self.denial.inspect(|&cap| self.judge_denial(cap));
        if !self.solutions.valid.is_empty() {
            self.judgement.is_valid = self.judgement.verdict == Verdict::Correct;
            self.judge_lengths();
        } else if wants_all && !has_solutions {
            self.judgement.note(Verdict::Incomplete, "it lists no solutions");
        } else if has_solutions {
            self.truth.solve(self.truth.question.max_moves);
        }
        self.judgement.shortest = self.truth.shortest().map(Number::from);
        Ok(())
    }

    fn sum_up_replays(&mut self) {
        let Solutions { listed, repeats, valid, is_list, .. } = &self.solutions;
        let accepted: u64 = valid.values().map(|&(count, _)| count).sum();
        if *is_list && *listed > 0 {
            let (rejected, repeats) = (listed - repeats - accepted, counted(*repeats, "repeat"));
            let line = format!(
                "{} listed: {accepted} valid, {rejected} rejected, {repeats}",
                counted(*listed, "solution")
            );
            self.judgement.sum_up(Verdict::Correct, line);
        } else if let Some(&length) = valid.keys().next() {
            self.judgement.sum_up(
                Verdict::Correct,
                format!("valid: solves the puzzle in {}", counted(length, "move")),
            );
        }
    }

    /// `stated` is the cap in the output, which must be true of the puzzle and be the question's.
    fn judge_denial(&mut self, stated: Option<u64>) {
        let (asked, truth) = (self.truth.question.max_moves, &mut *self.truth);
        let cap = stated.zip(asked).map(|(stated, asked)| stated.max(asked));
        truth.solve(cap);
        let words = |cap: Option<u64>| cap.map_or("no cap".into(), |cap| format!("a cap of {cap}"));
        let is_within = truth.upper_bound().is_some_and(|upper| cap.is_none_or(|cap| upper <= cap));
        match (&truth.best, truth.stop) {
            (Some(best), _) if is_within => {
                let cap = stated.filter(|_| stated != asked).map(|it| {
                    format!(" within {it} moves, where the question has {}", words(asked))
                });
                let fault = format!(
                    "rejected: it says `no solutions`{}, but this solves the puzzle: {best}",
                    cap.unwrap_or_default()
                );
                self.judgement.note(Verdict::Wrong, fault);
            }
            (_, Some(stop)) if truth.lower_bound <= cap.unwrap_or(u64::MAX - 1) => {
                self.judgement
                    .give_up(stop, format!("not known whether `no solutions` is right: {stop}"));
            }
            _ if stated.is_some() && stated != asked => {
                let fault = format!(
                    "misprinted: it states {}, and the question has {}",
                    words(stated),
                    words(asked)
                );
                self.judgement.note(Verdict::Misprinted, fault);
            }
            _ => self.judgement.note(Verdict::Correct, "valid: `no solutions` is right"),
        }
    }

    fn judge_lengths(&mut self) {
        let (truth, judgement, Solutions { valid, is_list, .. }) =
            (&mut *self.truth, &mut *self.judgement, &self.solutions);
        let count = is_list.then(|| truth.count());
        truth.solve(None);
        let (best, cap) =
            (truth.upper_bound().unwrap_or(u64::MAX), truth.question.max_moves.unwrap_or(u64::MAX));
        for (&length, &(_, number)) in valid {
            let name = if *is_list { format!("solution {number}: ") } else { String::new() };
            if length > cap {
                judgement.note(
                    Verdict::Wrong,
                    format!("{name}rejected: it has {length} moves, and the cap is {cap}"),
                );
            } else if length > best {
                judgement.note(
                    Verdict::Longer,
                    format!("{name}not shortest: it has {length} moves, and {best} are enough"),
                );
            }
        }
        let has_longer = valid.keys().any(|&length| length > best);
        match (truth.shortest(), truth.stop) {
            _ if has_longer => {}
            (None, Some(stop)) => {
                let bound = truth.lower_bound;
                return judgement.give_up(stop, format!("not known to be shortest: {stop}, and a solution takes at least {bound} moves"));
            }
            _ => judgement.sum_up(Verdict::Correct, "shortest: no solution has fewer moves".into()),
        }
        let found = valid.get(&best).map_or(0, |&(count, _)| count);
        match count {
            Some(Ok(count)) => self.judge_count(&count, found, has_longer),
            Some(Err(stop)) if truth.question.all_solutions || self.count.is_some() => {
                judgement.give_up(stop, format!("not known how many are missing: {stop}"));
            }
            _ => {}
        }
    }

    fn judge_count(&mut self, count: &Number, found: u64, has_longer: bool) {
        let missing = count.to_u64().map(|count| count - found);
        let is_incomplete = self.truth.question.all_solutions && missing != Some(0) && found > 0;
        let missing = missing.map_or("nearly all".into(), |missing| missing.to_string());
        let verdict = if is_incomplete { Verdict::Incomplete } else { Verdict::Correct };
        self.judgement.sum_up(verdict, format!("{missing} missing, of {count} shortest solutions"));
        let shortest = self.truth.shortest();
        let is_false = |(stated, length): &&(Number, Option<u64>)| {
            stated != count || length.is_some() && *length != shortest
        };
        if let Some((stated, length)) = self.count.as_ref().filter(|it| !has_longer && is_false(it))
        {
            let [length, shortest] = [length.or(shortest), shortest].map(Option::unwrap_or_default);
            let fault = format!(
                "misprinted: it says {stated} solutions of {length} moves, and there are {count} of {shortest}"
            );
            self.judgement.sum_up(Verdict::Misprinted, fault);
        }
    }
}
