//! All that can be asked of one input, and its notation in the `query` column.
//!
//! Whatever can change an answer is a field here and a word in the notation, for that is what tells
//! two answers about one file apart. No word opens with a dash, which would make it a formula.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::maze::{Cost, Legend, Maze, Query, Spot};
use crate::robots::{Deal, Edits};

/// What would end a word, or be taken for a repeat's number, is written as in a link.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%');

/// A question about a puzzle or a maze. It is displayed as, and parsed from, a line of words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Such as `max_moves=4 count`. The plain question is the empty text.
    Puzzle(PuzzleQuestion),
    /// Such as `5 2 0 last`.
    Maze(MazeQuestion),
    /// A question that a list asks for the second time or later, such as `5 2 0 last #2`.
    Repeat(Box<Question>, u32),
    /// A question that was put to another program, such as `count run=python3%20bfs.py%20{}`.
    Run(Box<Question>, Box<str>),
    /// What stands for a question that could not be read, such as `line 3`.
    Unread(Box<str>),
}

/// What is asked of a robot puzzle. By default: one shortest solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Puzzle options"))]
#[non_exhaustive]
pub struct PuzzleQuestion {
    /// Which deal is meant, in a file of several.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub deal: Option<Deal>,
    /// Look no further than this many moves (also: -max_moves)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub max_moves: Option<u64>,
    /// List every shortest solution (also: -all_solutions)
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_solutions: bool,
    /// List only the first N of them
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "all_solutions"))]
    pub limit: Option<usize>,
    /// Count the shortest solutions without listing them
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,
    /// Map the fewest moves after which a robot rests on each cell: a letter, `any`, or nothing for
    /// each robot (also: -visualize)
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROBOT", require_equals = true))]
    #[cfg_attr(feature = "cli", arg(num_args = 0..=1, default_missing_value = ""))]
    pub visualize: Option<Mapped>,
    /// Play by the printed game's rule that the robot must turn on its way
    #[cfg_attr(feature = "cli", arg(long))]
    pub must_turn: bool,
    /// Add the barriers that are printed on the board's tiles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub barriers: bool,
    /// How the position differs from its file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub edits: Edits,
    /// Ask instead for the most moves that any start needs.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub hardest: bool,
}

/// Whose reach is mapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mapped {
    /// A map for each robot.
    Each,
    /// The robot of this capital letter.
    Robot(char),
    /// One map, of the first robot to get to each cell.
    Any,
}

/// What is asked of a maze. By default: one cheapest path between its marks, with the costs that its
/// file states, or else brick at 5 and adobe at 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MazeQuestion {
    /// The costs and the ends.
    pub query: Query,
    /// List every cheapest path.
    pub all_solutions: bool,
    /// List only the first so many of them.
    pub limit: Option<usize>,
    /// Count the cheapest paths.
    pub count: bool,
    /// Allow diagonal steps.
    pub diagonal: bool,
    /// What the maze's characters mean. Whoever opens its file [passes it on](crate::Input::open_with_legend).
    pub legend: Legend,
    /// Whether the costs of brick and adobe are left to the maze's file.
    pub(crate) leaves_costs: [bool; 2],
}

impl Default for MazeQuestion {
    fn default() -> Self {
        Self { leaves_costs: [true; 2], ..Query::new().start(Spot::Mark).end(Spot::Mark).into() }
    }
}

impl Default for Question {
    fn default() -> Self {
        Self::Puzzle(PuzzleQuestion::default())
    }
}

impl From<Query> for MazeQuestion {
    fn from(query: Query) -> Self {
        let legend = Legend::default();
        Self {
            query,
            all_solutions: false,
            limit: None,
            count: false,
            diagonal: false,
            legend,
            leaves_costs: [false; 2],
        }
    }
}

impl Question {
    /// The question without the options that leave its least cost as it is.
    pub(crate) fn of_cost_alone(&self) -> Self {
        match self {
            Self::Puzzle(asked) => Self::Puzzle(PuzzleQuestion {
                max_moves: None,
                all_solutions: false,
                limit: None,
                count: false,
                visualize: None,
                ..asked.clone()
            }),
            Self::Maze(asked) => {
                let MazeQuestion { diagonal, legend, query, .. } = *asked;
                Self::Maze(MazeQuestion { diagonal, legend, ..query.into() })
            }
            Self::Repeat(asked, _) | Self::Run(asked, _) => asked.of_cost_alone(),
            Self::Unread(_) => self.clone(),
        }
    }

    /// Whether its answer has the number of solutions.
    pub(crate) fn counts(&self) -> bool {
        match self {
            Self::Puzzle(asked) => asked.count || asked.all_solutions,
            Self::Maze(asked) => asked.count || asked.all_solutions,
            Self::Repeat(asked, _) => asked.counts(),
            Self::Run(..) | Self::Unread(_) => false,
        }
    }

    /// The command of the program that it was put to, if that was not this one.
    pub(crate) fn program(&self) -> Option<&str> {
        if let Self::Run(_, command) = self { Some(command) } else { None }
    }

    /// The same question, to whichever program.
    pub(crate) fn without_program(&self) -> &Self {
        if let Self::Run(asked, _) = self { asked } else { self }
    }

    /// Whether another program is asked for maps, and for no solution.
    pub(crate) fn asks_program_for_maps(&self) -> bool {
        self.program().is_some()
            && matches!(self.without_program(), Self::Puzzle(it) if !it.prints_solutions())
    }

    /// The question for people to read: without the program, and with nothing escaped.
    pub(crate) fn words(&self) -> String {
        let text = self.without_program().to_string();
        unescaped(&text).unwrap_or(text)
    }

    /// The same question of a deal, with or without its barriers.
    pub(crate) fn with_barriers(&self, barriers: bool) -> Self {
        match self {
            Self::Puzzle(asked) => Self::Puzzle(PuzzleQuestion { barriers, ..asked.clone() }),
            Self::Repeat(asked, time) => Self::Repeat(asked.with_barriers(barriers).into(), *time),
            Self::Maze(_) | Self::Run(..) | Self::Unread(_) => self.clone(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (asked, last) = text.rsplit_once(' ').unwrap_or(("", text));
        if let Some(command) = last.strip_prefix("run=").filter(|_| !asked.contains("run=")) {
            return Some(Self::Run(Box::new(asked.parse().ok()?), unescaped(command)?.into()));
        }
        if let Some((asked, time)) =
            text.rsplit_once(" #").filter(|it| !it.0.contains('#') && !it.0.contains("run="))
        {
            return Some(Self::Repeat(Box::new(asked.parse().ok()?), time.parse().ok()?));
        }
        let words: Vec<_> = text.split_whitespace().collect();
        MazeQuestion::read(&words)
            .map(Self::Maze)
            .or_else(|| PuzzleQuestion::read(&words).map(Self::Puzzle))
    }
}

impl MazeQuestion {
    /// Sets the costs that are given. They hold whatever the maze's file states.
    pub fn set_costs(&mut self, brick: Option<Cost>, adobe: Option<Cost>) {
        self.query.brick = brick.unwrap_or(self.query.brick);
        self.query.adobe = adobe.unwrap_or(self.query.adobe);
        self.leaves_costs = [brick.is_none(), adobe.is_none()];
    }

    /// The same question, with all that it leaves to the maze filled in.
    #[must_use]
    pub fn in_maze(self, maze: &Maze) -> Self {
        let (mut query, usual) = (self.query.in_maze(maze), Query::new());
        let costs = [(&mut query.brick, usual.brick), (&mut query.adobe, usual.adobe)];
        for (index, (cost, usual)) in costs.into_iter().enumerate() {
            if self.leaves_costs[index] && *cost == usual {
                *cost = maze.saved_costs[index].unwrap_or(usual);
            }
        }
        Self { query, leaves_costs: [false; 2], ..self }
    }

    fn read(words: &[&str]) -> Option<Self> {
        let (query, options) = words.split_at_checked(4)?;
        let mut asked = Self::from(query.join(" ").parse::<Query>().ok()?);
        for word in options {
            match word.split_once('=').unwrap_or((word, "")) {
                ("all_solutions", "") => asked.all_solutions = true,
                ("limit", limit) => asked.limit = Some(limit.parse().ok()?),
                ("count", "") => asked.count = true,
                ("diagonal", "") => asked.diagonal = true,
                ("legend", legend) => asked.legend = unescaped(legend)?.parse().ok()?,
                _ => return None,
            }
        }
        Some(asked)
    }
}

impl PuzzleQuestion {
    fn read(words: &[&str]) -> Option<Self> {
        let mut asked = Self::default();
        for word in words {
            match word.split_once('=').unwrap_or((word, "")) {
                ("max_moves", cap) => asked.max_moves = Some(cap.parse().ok()?),
                ("all_solutions", "") => asked.all_solutions = true,
                ("limit", limit) => asked.limit = Some(limit.parse().ok()?),
                ("count", "") => asked.count = true,
                ("visualize", robot) => asked.visualize = Some(robot.parse().ok()?),
                ("must_turn", "") => asked.must_turn = true,
                ("barriers", "") => asked.barriers = true,
                ("robot", robot) => asked.edits.robots.push(robot.parse().ok()?),
                ("after", moves) => asked.edits.after = moves.parse().ok()?,
                ("played", moves) => asked.edits.played = moves.parse().ok()?,
                ("goal", goal) => asked.edits.goals.push(goal.parse().ok()?),
                ("hardest", "") => asked.hardest = true,
                _ => asked.deal = Some(word.parse().ok()?),
            }
        }
        Some(asked)
    }
}

impl FromStr for Mapped {
    type Err = crate::Error;

    /// A robot's letter, `any`, or nothing for each robot.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<char>() {
            Ok(robot) => Ok(Self::Robot(robot.to_ascii_uppercase())),
            _ if text.is_empty() => Ok(Self::Each),
            _ if text.eq_ignore_ascii_case("any") => Ok(Self::Any),
            _ => Err(crate::Fault::new("give a robot's letter, or `any`").into()),
        }
    }
}

impl FromStr for Question {
    type Err = Infallible;

    /// Words that this version does not know make the question [`Unread`](Self::Unread).
    fn from_str(text: &str) -> Result<Self, Infallible> {
        let text = text.trim();
        Ok(Self::read(text).unwrap_or_else(|| Self::Unread(text.into())))
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Puzzle(asked) => asked.fmt(f),
            Self::Maze(asked) => asked.fmt(f),
            Self::Repeat(asked, time) => write!(f, "{asked} #{time}"),
            Self::Run(asked, command) => {
                f.write_str(format!("{asked} run={}", escaped(command)).trim_start())
            }
            Self::Unread(text) => f.write_str(text),
        }
    }
}

impl fmt::Display for MazeQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { query, all_solutions, limit, count, diagonal, legend, leaves_costs: _ } = self;
        let limit = limit.map(|limit| format!("limit={limit}"));
        let words = [
            flag(*all_solutions, "all_solutions"),
            limit,
            flag(*count, "count"),
            flag(*diagonal, "diagonal"),
            (!legend.is_empty()).then(|| format!("legend={}", escaped(&legend.to_string()))),
        ];
        query.fmt(f)?;
        words.into_iter().flatten().try_for_each(|word| write!(f, " {word}"))
    }
}

impl fmt::Display for PuzzleQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Taken apart in full, so that a new field cannot be forgotten.
        let Self {
            deal,
            max_moves,
            all_solutions,
            limit,
            count,
            visualize,
            must_turn,
            barriers,
            edits,
            hardest,
        } = self;
        let Edits { robots, after, goals, played } = edits;
        let words = [
            deal.as_ref().map(Deal::to_string),
            max_moves.map(|cap| format!("max_moves={cap}")),
            flag(*all_solutions, "all_solutions"),
            limit.map(|limit| format!("limit={limit}")),
            flag(*count, "count"),
            visualize.map(|mapped| match mapped {
                Mapped::Each => "visualize".into(),
                Mapped::Robot(robot) => format!("visualize={robot}"),
                Mapped::Any => "visualize=any".into(),
            }),
            flag(*must_turn, "must_turn"),
            flag(*barriers, "barriers"),
        ];
        let mut words: Vec<_> = words.into_iter().flatten().collect();
        words.extend(robots.iter().map(|robot| format!("robot={robot}")));
        words.extend(after.moves().first().map(|_| format!("after={after}").replace(' ', ",")));
        words.extend(goals.iter().map(|goal| format!("goal={goal}")));
        words.extend(played.moves().first().map(|_| format!("played={played}").replace(' ', ",")));
        words.extend(flag(*hardest, "hardest"));
        f.write_str(&words.join(" "))
    }
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).collect()
}

fn unescaped(word: &str) -> Option<String> {
    percent_decode_str(word).decode_utf8().ok().map(String::from)
}

fn flag(is_set: bool, name: &str) -> Option<String> {
    is_set.then(|| name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_question_reads_back_as_it_was_written() {
        let deal = "0765+42+2E21BD0F+93 max_moves=4 all_solutions limit=2 count visualize=R must_turn barriers \
                    robot=R=1,2 after=RS,GE goal=any=3,4 goal=red-circle hardest";
        for text in [
            "",
            "visualize",
            deal,
            "5 2.5 0 last",
            "inf 2 3,0 mark count diagonal #2",
            "5 2 0 last legend=solid=%23%25,open=%20 #2 run=./a%20%23%20{}",
            "run=bfs",
            "line 3",
            "line 3 #2",
        ] {
            let Ok(question) = text.parse::<Question>();
            assert_eq!(question.to_string(), text);
            assert_eq!(matches!(question, Question::Unread(_)), text == "line 3");
        }
    }
}
