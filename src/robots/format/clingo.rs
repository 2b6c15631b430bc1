//! Takes out of a logic program all that is not a fact: comments, directives and rules.

use std::collections::HashMap;
use std::ops::Range;

use crate::Error;
use crate::error::Checked;
use crate::limits::Budget;
use crate::text::{Source, split_line};

const MOST_CONSTANTS: usize = 4096;

pub(super) struct Facts {
    /// The program with spaces for all else, so that each fact is where it was.
    pub text: String,
    pub constants: HashMap<String, String>,
    pub has_rules: bool,
}

impl Facts {
    pub fn of(source: Source, budget: &Budget) -> Result<Self, Error> {
        let mut facts = Self { text: source.0.into(), constants: HashMap::new(), has_rules: false };
        let mut at = 0;
        while let Some(start) = source.0[at..].find(['%', '#']).map(|found| at + found) {
            budget.check()?;
            at = start + facts.aside(source, &source.0[start..])?;
            facts.blank(start..at);
        }
        let mut start = 0;
        for turn in 0.. {
            let Some(end) = statement_end(&facts.text, start) else { break };
            budget.check_at(turn)?;
            let range = start..end;
            start = end;
            let statement = &facts.text[range.clone()];
            let (head, body) = statement.split_once(":-").unwrap_or((statement, ""));
            if !body.is_empty()
                && head.trim_start().starts_with("barrier(")
                && !body.contains("barrier(")
            {
                let fault = source.fault(
                    source.0[range].trim_start(),
                    "this rule makes walls, and rules are not run",
                );
                return Err(fault.help("list the walls as facts; the border needs none").into());
            } else if !body.is_empty()
                || head.contains(":~")
                || head.contains('{') && head.contains('}')
            {
                facts.has_rules = true;
                facts.blank(range);
            }
        }
        Ok(facts)
    }

    /// The length of the comment or directive that opens `text`.
    fn aside(&mut self, source: Source, text: &str) -> Checked<usize> {
        let through = |closing: &str| text[2..].find(closing).map(|at| 2 + at + closing.len());
        let line = split_line(text).0;
        if text.starts_with("%*") {
            // A row of stars is a rule under a heading, and nothing else closes it.
            let unclosed =
                || source.fault(line, "this comment is never closed").help("end it with `*%`");
            return through("*%")
                .or(line.starts_with("%**").then_some(line.len()))
                .ok_or_else(unclosed);
        } else if text.starts_with("#script") {
            return Ok(through("#end.").unwrap_or(text.len()));
        } else if let Some((name, rest)) =
            line.strip_prefix("#const").and_then(|it| it.split_once('='))
        {
            let value = rest.split('.').next().unwrap_or(rest);
            if self.constants.len() == MOST_CONSTANTS {
                return Err(source.fault(line, format!("the limit is {MOST_CONSTANTS} constants")));
            }
            self.constants.insert(name.trim().into(), value.trim().into());
            return Ok(line.len() - rest.len() + value.len());
        }
        let in_rule = ["#count", "#sum", "#min", "#max", "#true", "#false"];
        let directives = ["#show", "#program", "#external", "#include", "#heuristic", "#defined"];
        if in_rule.iter().any(|it| text.starts_with(it)) {
            return Ok(1);
        } else if directives.iter().any(|it| text.starts_with(it)) {
            self.has_rules = true;
            let is_stop = |&(at, _): &(usize, &str)| {
                text[at + 1..].chars().next().is_none_or(char::is_whitespace)
            };
            return Ok(text.match_indices('.').find(is_stop).map_or(line.len(), |(at, _)| at + 1));
        }
        Ok(line.len())
    }

    fn blank(&mut self, range: Range<usize>) {
        let blank = |byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' };
        let spaces: String = self.text[range.clone()].bytes().map(blank).collect();
        self.text.replace_range(range, &spaces);
    }
}

/// The end of the statement that begins at `start`: just past a full stop that is no part of `..`.
fn statement_end(text: &str, start: usize) -> Option<usize> {
    let mut stops = text[start..].match_indices('.').map(|(at, _)| start + at);
    stops
        .find(|&at| !text[..at].ends_with('.') && !text[at + 1..].starts_with('.'))
        .map(|at| at + 1)
}
