//! Reads the solutions out of what `solve`, or a program for the course, has printed.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ricochet::robots::{Move, Solution};

use super::source::{self, blame};
use super::{machine, units};

/// What an output says.
#[derive(Default)]
pub struct Transcript {
    pub solutions: Vec<Solution>,
    /// Whether it means to list every shortest solution.
    pub is_list: bool,
    /// It says that there is no solution: within a cap, or at all.
    pub denial: Option<Option<u64>>,
}

impl Transcript {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        machine::waiting(|| {
            decoder.strip_bom(true).build(source::open(path)?).read_to_end(&mut bytes)
        })
        .map_err(blame(path))?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let transcript = if text.trim_start().starts_with('{') {
            Self::from_json(&text)
        } else {
            Self::from_text(&text)
        };
        let transcript = transcript.with_context(|| path.display().to_string())?;
        if transcript.solutions.is_empty() && transcript.denial.is_none() {
            bail!(
                "{}: no moves found: expected lines such as `robot A moves north` or `AN BE`",
                path.display()
            );
        }
        Ok(transcript)
    }

    fn from_json(text: &str) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Printed {
            solution: Option<String>,
            all_solutions: Option<Vec<String>>,
        }
        let Printed { solution, all_solutions } = serde_json::from_str(text)?;
        let is_list = all_solutions.is_some();
        let texts = all_solutions.unwrap_or_else(|| Vec::from_iter(solution));
        let solutions = texts.iter().map(|moves| moves.parse()).collect::<Result<_, _>>()?;
        Ok(Self { solutions, is_list, denial: None })
    }

    /// Boards, titles and other lines without moves are passed over.
    fn from_text(text: &str) -> Result<Self> {
        let (mut transcript, mut moves) = (Self::default(), Vec::<Move>::new());
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let lower = line.to_lowercase();
            let words = lower.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            let misread =
                || format!("line {number}: cannot read `{}`", units::printable(line.trim()));
            match words[..] {
                ["robot", robot, "moves", way] => {
                    moves.extend(
                        format!("{robot}{way}")
                            .parse::<Solution>()
                            .ok()
                            .with_context(misread)?
                            .moves(),
                    );
                }
                ["robot", robot, ..] if robot.len() == 1 => bail!(misread()),
                ["all", "goals", ..] => transcript.solutions.push(moves.drain(..).collect()),
                [_, "different", ..] => transcript.is_list = true,
                ["no", "solutions"] => transcript.denial = Some(None),
                ["no", "solutions", "with", cap, ..] => {
                    transcript.denial = Some(Some(cap.parse().with_context(misread)?))
                }
                _ if holds_moves(&words) && !line.contains(['|', '#']) => {
                    transcript.solutions.push(line.parse().ok().with_context(misread)?);
                }
                _ => {}
            }
        }
        transcript.solutions.extend((!moves.is_empty()).then(|| moves.into_iter().collect()));
        transcript.is_list |= transcript.solutions.len() > 1;
        Ok(transcript)
    }
}

/// Whether a line is meant as a solution, even one with a fault in it.
fn holds_moves(words: &[&str]) -> bool {
    let is_move = |word: &&&str| word.len() == 2 && word.parse::<Solution>().is_ok();
    2 * words.iter().filter(is_move).count() >= words.len().max(1)
        || words.iter().take_while(is_move).count() >= 3
}
