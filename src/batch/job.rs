//! An input that has been read, with its tasks, and what all the jobs of a run have in common.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::Batch;
use super::discover::Entry;
use super::earlier::Earlier;
use super::journal::Journal;
use super::lists::add_list;
use super::monitor::Monitor;
use super::outputs::Outputs;
use super::rival::Program;
use super::tasks::{Ask, Task, Tasks};
use crate::answer::{
    Answer, MazeQuestion, Mode, OWN_NAME, Origin, PuzzleQuestion, Question, Subject, file_cell,
    program_name,
};
use crate::limits::locked;
use crate::maze::Maze;
use crate::robots::{Deal, GoalChoice, Puzzle};
use crate::summary::TraceFile;
use crate::{Error, Input, Kind, Limits};

pub(super) struct Run<'a> {
    pub batch: &'a Batch,
    pub limits: Limits,
    /// The inputs of all the shards, if there are shards.
    pub inputs: Option<u64>,
    /// The queries that every maze is asked, if there are such.
    pub for_all: Option<Arc<Tasks>>,
    pub outputs: Option<Outputs>,
    pub trace: Option<TraceFile>,
    pub program: Option<Program>,
    pub earlier: Earlier,
    pub journal: Journal,
    pub monitor: Monitor,
}

impl Run<'_> {
    /// Notes on an answer how the run was made.
    pub fn sign(&self, answer: &mut Answer) {
        answer.mode =
            Some(if self.batch.one_at_a_time { Mode::OneAtATime } else { Mode::SideBySide });
        (answer.shard, answer.inputs) = (self.batch.shard, self.inputs);
        let by_program = || self.batch.program.as_deref().map(program_name);
        answer.solver =
            Some(self.batch.solver.as_deref().or_else(by_program).unwrap_or(OWN_NAME).into());
        answer.program_hash = self.program.as_ref().map(|program| program.fingerprint);
    }

    /// The target of each of a puzzle's rows, if it is to have any.
    fn targets(&self, puzzle: Option<&Puzzle>) -> Result<Vec<Option<GoalChoice>>, Error> {
        let goals =
            puzzle.filter(|_| self.batch.all_targets).map(Puzzle::target_goals).transpose()?;
        Ok(goals.map_or(vec![None], |goals| goals.into_iter().map(Some).collect()))
    }

    /// The row of an input that has yet to be read.
    pub fn blank(&self, entry: &Entry) -> Answer {
        let mut answer = Answer::new(Question::default(), &self.limits);
        answer.file = file_cell(&entry.path);
        self.sign(&mut answer);
        answer
    }
}

pub(super) enum Model {
    Puzzle(Puzzle),
    Deals { are_several: bool },
    Maze(Box<Maze>),
}

pub(super) struct Job<'a> {
    run: &'a Run<'a>,
    pub entry: &'a Entry,
    pub origin: Origin,
    pub model: Model,
    pub is_drawn_maze: bool,
    pub tasks: Arc<Tasks>,
    /// In a second try, the only questions that are wanted.
    pub only: Option<HashSet<String>>,
    next: Mutex<usize>,
}

impl<'a> Job<'a> {
    /// If it fails, `row` says what kind of input it was.
    pub fn read(run: &'a Run, entry: &'a Entry, row: &mut Answer) -> Result<Self, Error> {
        let (limits, mut tasks) = (&run.limits.start(), Tasks::new(&run.limits));
        let mut is_drawn_maze = false;
        let read = |input: Input| {
            is_drawn_maze = input.is_drawn_maze();
            if input.kind() == Kind::Maze {
                row.kind = Some(Subject::Maze);
                return input.maze(limits).map(|maze| Model::Maze(maze.into()));
            }
            let asked = Question::Puzzle(run.batch.puzzle_question.clone()).with_barriers(false);
            (row.kind, row.query) = (Some(Subject::Robots), asked);
            if input.kind() == Kind::GameIds {
                let lines = input.deals(limits)?;
                let are_several = lines.len() > 1;
                for line in lines {
                    let deal = line.item.as_ref().ok().filter(|_| run.batch.all_targets);
                    for target in run.targets(deal.map(Deal::puzzle).as_ref())? {
                        tasks.add_line(line.clone(), |deal| Ask::Deal(deal, target))?;
                    }
                }
                return Ok(Model::Deals { are_several });
            }
            let puzzle = input.puzzle(limits)?;
            run.targets(Some(&puzzle))?
                .into_iter()
                .try_for_each(|it| tasks.add(Ask::Puzzle(it), 0))?;
            Ok(Model::Puzzle(puzzle))
        };
        let legend = run.batch.maze_question.legend;
        let (model, origin) = Origin::read(&entry.path, entry.open()?, legend, read)?;
        let tasks = match (&model, &run.for_all) {
            (Model::Maze(_), Some(for_all)) => Arc::clone(for_all),
            (Model::Maze(maze), None) => {
                entry.lists.iter().try_for_each(|list| add_list(&mut tasks, list, &entry.path))?;
                if tasks.all.is_empty() {
                    tasks.add(Ask::Route(run.batch.maze_question.in_maze(maze).query.into()), 0)?;
                }
                tasks.finish()
            }
            _ => tasks.finish(),
        };
        Ok(Self {
            run,
            entry,
            origin,
            model,
            is_drawn_maze,
            tasks,
            only: None,
            next: Mutex::new(0),
        })
    }

    /// The next task, with all that share its search. Empty at the end.
    pub fn claim(&self) -> Range<usize> {
        let mut next = locked(&self.next);
        let group = self.tasks.group(*next);
        *next = group.end;
        group
    }

    pub fn puzzle_question(&self, task: &Task) -> PuzzleQuestion {
        let mut asked = self.run.batch.puzzle_question.clone();
        self.tasks.target(task).inspect(|&target| asked.edits.goals = vec![target]);
        let deal = if let Ask::Deal(deal, _) = self.tasks.ask(task) { Some(deal) } else { None };
        PuzzleQuestion {
            deal: deal
                .filter(|_| matches!(self.model, Model::Deals { are_several: true }))
                .cloned(),
            barriers: asked.barriers
                && match &self.model {
                    Model::Puzzle(puzzle) => puzzle.has_printed_barriers(),
                    _ => deal.is_some_and(Deal::has_barriers),
                },
            ..asked
        }
    }

    pub fn maze_question(&self, task: &Task) -> Option<MazeQuestion> {
        let Model::Maze(maze) = &self.model else { return None };
        Some(MazeQuestion {
            query: self.tasks.query(task)?.in_maze(maze),
            leaves_costs: [false; 2],
            ..self.run.batch.maze_question
        })
    }

    /// The whole question, which tells the rows of a file apart.
    pub fn question(&self, task: &Task) -> Question {
        let is_listed =
            task.line > 0 && (self.tasks.all.len() > 1 || self.tasks.list(task).is_some());
        let question = match (self.tasks.ask(task), &self.model) {
            (Ask::Refused(_), _) if is_listed => {
                Question::Unread(format!("line {}", task.line).into())
            }
            (_, Model::Maze(_)) => self.maze_question(task).map(Question::Maze).unwrap_or_default(),
            _ => Question::Puzzle(self.puzzle_question(task)),
        };
        let question =
            if task.time > 1 { Question::Repeat(question.into(), task.time) } else { question };
        match &self.run.batch.program {
            Some(command) => Question::Run(question.into(), command.as_str().into()),
            None => question,
        }
    }

    /// The row of a task that has yet to be answered.
    pub fn blank(&self, task: &Task) -> Answer {
        let mut answer = Answer::new(self.question(task), &self.run.limits);
        answer.kind = Some(Subject::Robots);
        if let Model::Maze(maze) = &self.model {
            (answer.kind, answer.rows, answer.cols) =
                (Some(Subject::Maze), Some(maze.rows()), Some(maze.cols()));
        }
        answer.set_origin(&self.origin);
        self.run.sign(&mut answer);
        self.place(task, &mut answer);
        answer
    }

    /// Notes on a row, new or kept, where this run has found its question.
    pub fn place(&self, task: &Task, answer: &mut Answer) {
        answer.file.clone_from(&self.origin.file);
        (answer.shard, answer.inputs) = (self.run.batch.shard, self.run.inputs);
        if let Ask::Scenario(scenario) = self.tasks.ask(task) {
            (answer.scenario, answer.scenario_line) =
                (self.tasks.list(task).map(Into::into), Some(task.line));
            [answer.start_x, answer.start_y] = scenario.start.map(Some);
            [answer.goal_x, answer.goal_y] = scenario.goal.map(Some);
            answer.published_length =
                scenario.length.map(crate::maze::Cost::to_number).unwrap_or_default();
        }
    }
}
