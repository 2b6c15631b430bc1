//! An input that has been read, with its tasks, and what all the jobs of a run have in common.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::Batch;
use super::discover::Entry;
use super::entrant::Entrant;
use super::frontier::Frontier;
use super::lists::add_list;
use super::monitor::Monitor;
use super::outputs::Outputs;
use super::tasks::{Ask, Task, Tasks};
use crate::answer::{Answer, MazeQuestion, Origin, PuzzleQuestion, Question, Subject};
use crate::limits::locked;
use crate::maze::Maze;
use crate::robots::{Deal, GoalChoice, Puzzle};
use crate::summary::{Journal, TraceFile};
use crate::{Error, Input, Kind, Limits};

/// Some rows of an input: each one's question, and the number of its entrant.
pub(super) type Wanted = HashSet<(String, usize)>;

pub(super) struct Run<'a> {
    pub batch: &'a Batch,
    pub limits: Limits,
    /// The inputs of all the shards, if there are shards.
    pub inputs: Option<u64>,
    /// The queries that every maze is asked, if there are such.
    pub for_all: Option<Arc<Tasks>>,
    pub outputs: Option<Outputs>,
    pub trace: Option<TraceFile>,
    pub entrants: Vec<Entrant>,
    pub frontier: Option<Frontier>,
    pub journal: Journal,
    pub monitor: Monitor,
}

impl Run<'_> {
    /// The target of each of a puzzle's rows, if it is to have any.
    fn targets(&self, puzzle: Option<&Puzzle>) -> Result<Vec<Option<GoalChoice>>, Error> {
        let goals =
            puzzle.filter(|_| self.batch.all_targets).map(Puzzle::target_goals).transpose()?;
        Ok(goals.map_or(vec![None], |goals| goals.into_iter().map(Some).collect()))
    }
}

pub(super) enum Model {
    Puzzle(Puzzle),
    Deals { are_several: bool },
    Maze(Box<Maze>),
}

pub(super) struct Job<'a> {
    pub run: &'a Run<'a>,
    pub entry: &'a Entry,
    pub origin: Origin,
    pub model: Model,
    pub is_drawn_maze: bool,
    pub tasks: Arc<Tasks>,
    /// In a second try, the only rows that are wanted.
    pub only: Option<Wanted>,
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

    pub fn wants(&self, task: &Task, entrant: &Entrant) -> bool {
        let row = || (self.question(task).to_string(), entrant.number);
        self.only.as_ref().is_none_or(|only| only.contains(&row()))
    }

    /// The task's puzzle as it was read, if it has one.
    pub fn puzzle(&self, task: &Task) -> Option<Cow<'_, Puzzle>> {
        match (&self.model, self.tasks.ask(task)) {
            (Model::Puzzle(puzzle), _) => Some(Cow::Borrowed(puzzle)),
            (_, Ask::Deal(deal, _)) => Some(Cow::Owned(deal.puzzle())),
            _ => None,
        }
    }

    /// The same as the question sets it up.
    pub fn position(&self, task: &Task) -> Option<Result<Puzzle, Error>> {
        Some(self.puzzle_question(task).set_up(self.puzzle(task)?.into_owned()))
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

    /// What tells an entrant's rows about a file apart.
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
        if task.time > 1 { Question::Repeat(question.into(), task.time) } else { question }
    }

    /// The row of a task that has yet to be answered.
    pub fn blank(&self, task: &Task, entrant: &Entrant) -> Answer {
        let mut answer = entrant.blank(self.question(task));
        answer.kind = Some(Subject::Robots);
        if let Model::Maze(maze) = &self.model {
            (answer.kind, answer.rows, answer.cols) =
                (Some(Subject::Maze), Some(maze.rows()), Some(maze.cols()));
        }
        answer.set_origin(&self.origin);
        self.place(task, &mut answer);
        answer
    }

    /// Adds to a blank row what only the search would say of its puzzle.
    pub fn described<'r>(&self, task: &Task, row: &'r mut Answer) -> &'r mut Answer {
        self.position(task).into_iter().flatten().for_each(|position| row.describe(&position));
        row
    }

    /// Where an answer is printed, if that is wanted.
    pub fn output(&self, task: &Task, entrant: &Entrant) -> Option<(&Outputs, PathBuf)> {
        let outputs = self.run.outputs.as_ref()?;
        Some((
            outputs,
            outputs.path(&entrant.folder, &self.entry.path, self.tasks.output_name(task)),
        ))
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
