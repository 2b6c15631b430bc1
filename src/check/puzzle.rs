//! Judges an output about a puzzle: each statement as it comes, and then the whole.

use super::maps::Maps;
use super::plan::Slide;
use super::solutions::Solutions;
use super::statement::Statement;
use super::truth::Truth;
use super::{Judgement, Verdict};
use crate::Number;
use crate::limits::Budget;
use crate::units::counted;
use crate::{Error, Fault};

pub(super) struct PuzzleCheck<'a, 'b> {
    pub truth: &'b mut Truth,
    pub judgement: &'b mut Judgement,
    pub solutions: Solutions<'a>,
    maps: Maps,
    count: Option<(Number, Option<u64>)>,
    denial: Option<Option<u64>>,
    slide: Slide,
}

impl<'a, 'b> PuzzleCheck<'a, 'b> {
    pub fn new(
        truth: &'b mut Truth,
        judgement: &'b mut Judgement,
        mut solutions: Solutions<'a>,
        budget: &Budget,
    ) -> Self {
        solutions.is_list = truth.question.all_solutions;
        Self {
            truth,
            judgement,
            solutions,
            maps: Maps::new(budget.no_charge()),
            count: None,
            denial: None,
            slide: Slide::default(),
        }
    }

    pub fn take(&mut self, statement: Statement) -> Result<(), Error> {
        match statement {
            Statement::Move(step) => _ = self.solutions.play(step)?,
            Statement::ColourMove(mut step) => {
                step.robot = self.truth.puzzle.robot_of_colour(step.robot);
                self.solutions.play(step)?;
            }
            Statement::Go(step) => {
                self.follow_plan(None);
                let course = self.solutions.play(step)?;
                if let (Some(&[start, end]), Some(robots)) =
                    (course.as_deref(), self.solutions.robots())
                {
                    self.slide = Slide::new(&self.truth.puzzle, step, [start, end], robots);
                }
            }
            Statement::Action(action) => self.follow_plan(Some(&action)),
            Statement::End(stated) => {
                self.follow_plan(None);
                self.solutions.end(stated, self.truth, self.judgement)?;
            }
            Statement::Count(count, length) => {
                (self.count, self.solutions.is_list) = (Some((count, length)), true)
            }
            Statement::Denial(cap) => self.denial = Some(cap),
            Statement::Board(text) => {
                let fault = self.solutions.compare_board(&text, &self.truth.puzzle).err();
                fault.inspect(|fault| {
                    self.judgement.note(Verdict::Misprinted, format!("misprinted: {fault}"))
                });
            }
            Statement::Map(robot) => self.maps.begin(robot)?,
            Statement::MapRow(row) => self.maps.row(&row, self.truth, self.judgement),
        }
        Ok(())
    }

    /// Only the first fault of a plan is named, since all that follows it is out of step.
    fn follow_plan(&mut self, action: Option<&str>) {
        if let Err(fault) = self.slide.take(action)
            && self.solutions.robots().is_some()
            && self.judgement.verdict < Verdict::Wrong
        {
            self.judgement.reject(fault);
        }
    }

    pub fn conclude(&mut self) -> Result<(), Error> {
        // In a list of lines, the one solution without moves is an empty line.
        if self.solutions.listed == 0 && matches!(self.count, Some((_, Some(0)))) {
            self.solutions.end(None, self.truth, self.judgement)?;
        }
        let has_solutions = self.solutions.listed > 0 || self.denial.is_some();
        if !has_solutions && self.maps.seen.is_empty() && self.count.is_none() {
            let help = "expected lines such as `robot A moves north` or `AN BE`";
            return Err(Fault::new(format!("no moves found: {help}")).into());
        } else if has_solutions || self.count.is_some() {
            self.truth.puzzle.check_has_goal()?;
        }
        let question = &self.truth.question;
        let (wants_count, wants_list) =
            (question.count, question.all_solutions && question.limit != Some(0));
        let wants_moves = question.prints_solutions() && !wants_count && !question.all_solutions;
        self.maps.finish(self.truth, self.judgement);
        self.sum_up_replays();
        self.denial.inspect(|&cap| self.judge_denial(cap));
        if !self.solutions.valid.is_empty() {
            self.judgement.is_valid = self.judgement.verdict == Verdict::Correct;
            self.judge_lengths();
        } else if has_solutions {
            self.truth.solve(self.truth.question.max_moves);
        } else if wants_list || wants_moves {
            self.judgement.note(Verdict::Incomplete, "it lists no solutions");
        } else if self.count.is_some() {
            self.judge_count_alone();
        }
        if wants_count && !wants_list && self.count.is_none() && self.denial.is_none() {
            self.judgement.note(Verdict::Incomplete, "it gives no count of the solutions");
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
                    format!(
                        " within {}, where the question has {}",
                        counted(it, "move"),
                        words(asked)
                    )
                });
                let fault = format!(
                    "it says `no solutions`{}, but this solves the puzzle: {best}",
                    cap.unwrap_or_default()
                );
                self.judgement.reject(fault);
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
                    format!(
                        "{name}rejected: it has {}, and the cap is {cap}",
                        counted(length, "move")
                    ),
                );
            } else if length > best {
                judgement.note(
                    Verdict::Longer,
                    format!(
                        "{name}not shortest: it has {}, and {best} {} enough",
                        counted(length, "move"),
                        if best == 1 { "is" } else { "are" }
                    ),
                );
            }
        }
        let has_longer = valid.keys().any(|&length| length > best);
        match (truth.shortest(), truth.stop) {
            _ if has_longer => {}
            (None, Some(stop)) => {
                let bound = counted(truth.lower_bound, "move");
                return judgement.give_up(
                    stop,
                    format!(
                        "not known to be shortest: {stop}, and a solution takes at least {bound}"
                    ),
                );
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

    fn judge_count_alone(&mut self) {
        match self.truth.count() {
            Err(stop) => self
                .judgement
                .give_up(stop, format!("not known whether the count is right: {stop}")),
            Ok(count) => {
                self.judge_stated_count(&count);
                if self.judgement.verdict == Verdict::Correct {
                    self.judgement.sum_up(Verdict::Correct, "valid: the count is right".into());
                }
            }
        }
    }

    fn judge_count(&mut self, count: &Number, found: u64, has_longer: bool) {
        let missing = count.to_u64().map(|count| count - found);
        let question = &self.truth.question;
        let is_enough =
            missing == Some(0) || question.limit.is_some_and(|limit| found >= limit as u64);
        let is_incomplete = question.all_solutions && !is_enough && found > 0;
        let missing = missing.map_or("nearly all".into(), |missing| missing.to_string());
        let verdict = if is_incomplete { Verdict::Incomplete } else { Verdict::Correct };
        self.judgement.sum_up(verdict, format!("{missing} missing, of {count} shortest solutions"));
        if !has_longer {
            self.judge_stated_count(count);
        }
    }

    /// A false count is a misprint above a list, and a wrong answer where it was asked for.
    fn judge_stated_count(&mut self, count: &Number) {
        let Some((stated, stated_length)) = &self.count else { return };
        let cap = self.truth.question.max_moves.unwrap_or(u64::MAX);
        let Some(shortest) = self.truth.shortest().filter(|&shortest| shortest <= cap) else {
            return self.judgement.reject("it counts solutions, and there are none");
        };
        let length = stated_length.unwrap_or(shortest);
        if stated != count || length != shortest {
            let (verdict, word) = match self.truth.question.count {
                true => (Verdict::Wrong, "rejected"),
                false => (Verdict::Misprinted, "misprinted"),
            };
            let length = counted(length, "move");
            let fault = format!(
                "{word}: it says {stated} solutions of {length}, and there are {count} of {shortest}"
            );
            self.judgement.states_false_number = true;
            self.judgement.sum_up(verdict, fault);
        }
    }
}
