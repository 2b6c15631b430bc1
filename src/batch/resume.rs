//! Which of an earlier run's rows still stand.

use std::io;

use super::entrant::Entrant;
use super::job::Job;
use super::tasks::{Ask, Task};
use crate::answer::{Answer, Status, Subject};
use crate::summary::Found;

impl Job<'_> {
    /// The earlier row for the question of `row`, about whatever version of the input.
    pub fn earlier(
        &self,
        task: &Task,
        entrant: &Entrant,
        row: &Answer,
    ) -> io::Result<Option<Found>> {
        let (journal, times_threads) = (&self.run.journal, self.run.batch.times_threads());
        // A row that cannot say whether it had the barriers answers neither question.
        if !journal.earlier.is_empty()
            && matches!(self.tasks.ask(task), Ask::Deal(deal, _) if deal.has_barriers())
        {
            let without = Answer { query: row.query.with_barriers(false), ..row.clone() };
            let without = journal.earlier.find(&without, times_threads)?;
            without
                .filter(|it| it.answer.doubts.barriers)
                .into_iter()
                .for_each(|it| journal.discard(it));
        }
        let mut found = journal.earlier.find(row, times_threads)?;
        if let Some(Found { answer: old, is_outdated, .. }) = &mut found {
            let is_other_program = entrant.program.as_ref().is_some_and(|program| {
                !old.program_hash.is_some_and(|hash| program.identity.had(hash))
            });
            *is_outdated |= is_other_program
                || old.doubts.drawing && self.is_drawn_maze
                || old.doubts.rules && self.has_doubted_rules(task);
        }
        Ok(found)
    }

    /// Whether an earlier row about the same input leaves nothing to do.
    pub fn stands(&self, task: &Task, entrant: &Entrant, old: &Answer) -> bool {
        let (limits, retries) = (&entrant.limits, self.run.batch.retry);
        let is_finished = match old.status {
            Status::TimeLimit if !retries => {
                limits.time.is_some_and(|now| Some(now) <= old.time_limit_seconds)
            }
            Status::MemoryLimit if !retries => {
                // Only a robot search can go on within its memory, and a count cannot.
                let had_leave = old.keep_going || old.time_limit_seconds.is_some();
                let has_length = old.upper_bound.is_some() && old.upper_bound == old.lower_bound;
                let could_go_on = old.kind == Some(Subject::Robots) && !had_leave && !has_length;
                limits.stated_memory().is_some_and(|now| Some(now) <= old.memory_limit_bytes)
                    && !(could_go_on && limits.keeps_going())
            }
            status => status.is_proven() && !old.is_damaged(),
        };
        is_finished && self.output(task, entrant).is_none_or(|(all, path)| all.has(&path, old))
    }

    fn has_doubted_rules(&self, task: &Task) -> bool {
        let Some((puzzle, Ok(position))) = self.puzzle(task).zip(self.position(task)) else {
            return true;
        };
        let has_page_line = puzzle.must_turn || !puzzle.round.moves.is_empty();
        let turns_among_barriers =
            self.run.batch.puzzle_question.must_turn && !position.board.barriers.is_empty();
        has_page_line || turns_among_barriers || position.goals().is_empty()
    }
}
