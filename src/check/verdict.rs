//! What a check concludes.

use crate::Number;
use crate::Stop;

/// A check keeps no more than this many notes of faults.
const MOST_FAULTS: usize = 1000;
/// A note may quote the output, and is cut after this many bytes.
const LONGEST_NOTE: usize = 4096;

/// How good an output is. Of several that apply, the last in this list stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A right and complete answer to the question.
    #[default]
    Correct,
    /// A limit came before the check was done.
    Unchecked,
    /// Legal, and reaches the goals, but is not a shortest one.
    Longer,
    /// The answer is right, but the text around it is not.
    Misprinted,
    /// All that it lists is right, but some are missing or repeated.
    Incomplete,
    /// An illegal move, an open goal, a false `no solutions`, a wrong map or cost.
    Wrong,
    /// No answer was found in it.
    Unreadable,
}

/// The verdict on one output, and its reasons.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Judgement {
    /// The output's path, if it has one.
    pub file: String,
    /// How good it is.
    pub verdict: Verdict,
    /// The length of its solution, or the cost of its path.
    pub moves: Option<Number>,
    /// The least that there is, if that was proven.
    pub shortest: Option<Number>,
    /// The first reason for the verdict.
    pub message: String,
    /// All that was found, good and bad, a line each.
    pub notes: Vec<String>,
    /// The limit that cut the check short.
    pub stop: Option<Stop>,
    /// Whether all that is left unchecked is whether a valid answer is also the best.
    pub is_valid: bool,
    /// Whether it states a false number of solutions or of moves, which is more than a slip in its text.
    pub(crate) states_false_number: bool,
}

impl Judgement {
    pub(super) fn note(&mut self, verdict: Verdict, reason: impl ToString) {
        let whole = reason.to_string();
        let kept = &whole[..whole.floor_char_boundary(LONGEST_NOTE)];
        let reason = if kept.len() < whole.len() { format!("{kept}…") } else { whole };
        if verdict > self.verdict || self.message.is_empty() {
            (self.verdict, self.message) = (verdict, reason.clone());
        }
        if self.notes.len() < MOST_FAULTS {
            self.notes.push(reason);
        }
    }

    pub(super) fn reject(&mut self, fault: impl std::fmt::Display) {
        self.note(Verdict::Wrong, format!("rejected: {fault}"));
    }

    /// A line that sums up, and is kept however many faults came before it.
    pub(super) fn sum_up(&mut self, verdict: Verdict, line: String) {
        let kept = self.notes.len();
        self.note(verdict, &line);
        if self.notes.len() == kept {
            self.notes.push(line);
        }
    }

    pub(super) fn give_up(&mut self, stop: Stop, reason: String) {
        self.stop = Some(stop);
        self.sum_up(Verdict::Unchecked, reason);
    }

    /// Writes one line of JSON, with the keys `file`, `verdict`, `moves`, `shortest` and `message`.
    pub(crate) fn write_json(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        #[derive(serde::Serialize)]
        struct Object<'a> {
            file: &'a str,
            verdict: String,
            moves: Option<Box<serde_json::value::RawValue>>,
            shortest: Option<Box<serde_json::value::RawValue>>,
            message: &'a str,
        }
        let raw =
            |number: &Option<Number>| serde_json::from_str(&number.as_ref()?.to_string()).ok();
        let Self { file, verdict, moves, shortest, message, .. } = self;
        let object = Object {
            file,
            verdict: verdict.to_string(),
            moves: raw(moves),
            shortest: raw(shortest),
            message,
        };
        serde_json::to_writer(&mut *out, &object)?;
        writeln!(out)
    }

    #[cfg(feature = "batch")]
    pub(crate) fn cells(&self) -> [String; 5] {
        let [moves, shortest] = [&self.moves, &self.shortest]
            .map(|it| it.as_ref().map(Number::to_string).unwrap_or_default());
        [self.file.clone(), self.verdict.to_string(), moves, shortest, self.message.clone()]
    }

    /// Writes a table with the same five columns.
    #[cfg(feature = "batch")]
    pub(crate) fn write_csv(
        judgements: &[Self],
        out: &mut dyn std::io::Write,
    ) -> std::io::Result<()> {
        let mut writer = crate::table::csv_writer(out);
        writer.write_record(crate::table::Table::Verdicts.columns())?;
        for cells in judgements.iter().map(Self::cells) {
            crate::table::push_cells(&mut writer, 0, &cells.each_ref().map(String::as_str))?;
            writer.write_record(None::<&[u8]>)?;
        }
        writer.flush()
    }
}
