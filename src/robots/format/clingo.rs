//! Takes out of a logic program all that is not a fact: comments, directives and rules.
//!
//! Rules are not run. So a program is refused if clingo could derive any part of the board in another way than
//! from a plain fact of this file.

use std::collections::HashMap;
use std::ops::Range;

use crate::Error;
use crate::error::{Checked, Fault};
use crate::limits::Budget;
use crate::text::{Source, split_line};

const MOST_CONSTANTS: usize = 4096;

/// The atoms that make up a board, each with its number of arguments.
const BOARD_ATOMS: [(&str, usize); 7] = [
    ("dim", 1),
    ("barrier", 3),
    ("barrier", 4),
    ("pos", 3),
    ("initial_pos", 3),
    ("target", 3),
    ("available_target", 4),
];

/// Rules that say only what the facts are taken to mean anyway, such as that a wall has two sides. Their
/// variables are named in the order in which they appear.
const HARMLESS_RULES: [&str; 6] = [
    "barrier(A+1,B,west):-barrier(A,B,east)",
    "barrier(A-1,B,east):-barrier(A,B,west)",
    "barrier(A,B+1,north):-barrier(A,B,south)",
    "barrier(A,B-1,south):-barrier(A,B,north)",
    "barrier(A+B,C+D,-B,-D):-barrier(A,C,B,D)",
    "pos(A,B,C):-initial_pos(A,B,C)",
];

/// Any other `#` opens a comment, as in the project's own files.
const DIRECTIVES: &str = "const count defined edge external false heuristic include inf max maximize min \
                          minimize program project show sum sup true";

pub(super) struct Facts {
    /// The program with spaces for all else, so that each fact is where it was.
    pub text: String,
    pub constants: HashMap<String, String>,
    pub has_rules: bool,
    /// Whether the statements now belong to a part of the program that clingo grounds only on request.
    is_on_request: bool,
}

impl Facts {
    pub fn of(source: Source, budget: &Budget) -> Result<Self, Error> {
        let (constants, has_rules, is_on_request) = Default::default();
        let mut facts = Self { text: source.0.into(), constants, has_rules, is_on_request };
        let mut at = 0;
        while let Some(start) = source.0[at..].find(['%', '#']).map(|found| at + found) {
            budget.check()?;
            let len = comment_len(source, &source.0[start..])?;
            facts.blank(start..start + len);
            at = start + len.max(1);
        }
        let mut start = 0;
        for turn in 0.. {
            let end = statement_end(&facts.text, start);
            budget.check_at(turn)?;
            let statement = facts.text[start..end].trim_start().to_string();
            if statement.is_empty() {
                break;
            }
            let written = &source.0[source.0.floor_char_boundary(end - statement.len())..end];
            if !facts.is_fact(&statement).map_err(|fault| source.locate(written, fault))? {
                facts.blank(start..end);
            }
            start = end;
        }
        Ok(facts)
    }

    fn is_fact(&mut self, statement: &str) -> Checked<bool> {
        let refuse = |why: &str, help: &str| Err(Fault::new(why).help(help));
        if let Some(directive) = statement.strip_prefix('#') {
            let (name, rest) =
                directive.split_at(directive.find(|it: char| !it.is_alphabetic()).unwrap_or(0));
            let rest = rest.trim();
            self.has_rules |= name != "const";
            match name {
                "const" => self.define(rest)?,
                "program" => self.is_on_request = rest.trim_end_matches('.').trim() != "base",
                "include" if !rest.starts_with('<') => {
                    return refuse("an included file is not read", "paste its facts in here");
                }
                "external" if rest.contains("true") && makes_board(rest) => {
                    return refuse("this makes a part of the board", "write it as a fact");
                }
                _ => {}
            }
            return Ok(false);
        }
        let (head, is_rule) = match statement.split_once(":-").or(statement.split_once(":~")) {
            Some((head, _)) => (head, true),
            None => (statement, is_choice(statement)),
        };
        if is_rule && makes_board(head) && !is_harmless(statement) {
            let help = "list the walls, robots and targets as facts; the border needs none";
            return refuse("this rule makes a part of the board, and rules are not run", help);
        } else if !is_rule && self.is_on_request && makes_board(head) {
            let help = "move it above the `#program` line";
            return refuse("clingo grounds this fact only on request", help);
        }
        self.has_rules |= is_rule;
        Ok(!is_rule)
    }

    fn define(&mut self, definition: &str) -> Checked<()> {
        let (name, value) = definition.split_once('=').unwrap_or((definition, ""));
        let value = value.split(['.', '[']).next().unwrap_or(value).trim();
        if self.constants.len() == MOST_CONSTANTS {
            return Err(Fault::new(format!("the limit is {MOST_CONSTANTS} constants")));
        }
        match self.constants.insert(name.trim().into(), value.into()) {
            Some(earlier) if earlier != value => Err(Fault::new("this constant has two values")),
            _ => Ok(()),
        }
    }

    fn blank(&mut self, range: Range<usize>) {
        let blank = |byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { ' ' };
        let spaces: String = self.text[range.clone()].bytes().map(blank).collect();
        self.text.replace_range(range, &spaces);
    }
}

/// The length of the comment or script that opens `text`, or 0 for a directive.
fn comment_len(source: Source, text: &str) -> Checked<usize> {
    let line = split_line(text).0;
    let word = line[1..].split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    if text.starts_with("#script") {
        return Ok(text.find("#end.").map_or(text.len(), |at| at + "#end.".len()));
    } else if text.starts_with('#') && DIRECTIVES.split_whitespace().any(|it| it == word) {
        return Ok(0);
    } else if !text.starts_with("%*") {
        return Ok(line.len());
    }
    // These comments nest.
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let step = if pair == b"%*" { 1 } else { -i32::from(pair == b"*%") };
        (depth, at) = (depth + step, at + if step == 0 { 1 } else { 2 });
        if depth == 0 {
            return Ok(at);
        }
    }
    // A row of stars is a rule under a heading, and nothing else closes it.
    let unclosed = || source.fault(line, "this comment is never closed").help("end it with `*%`");
    line.starts_with("%**").then_some(line.len()).ok_or_else(unclosed)
}

/// The end of the statement that begins at `start`: past a full stop that is no part of `..` or of a file's
/// name, and past any weight in square brackets that follows it.
fn statement_end(text: &str, start: usize) -> usize {
    let mut stops = text[start..].match_indices('.').map(|(at, _)| start + at);
    let stop = stops.find(|&at| !text[..at].ends_with('.') && !text[at + 1..].starts_with('.'));
    let end = stop.map_or(text.len(), |at| at + 1);
    let weight = text[end..].trim_start().starts_with('[').then(|| text[end..].find(']'));
    weight.flatten().map_or(end, |close| end + close + 1)
}

/// Whether a statement without a body leaves open which of its atoms hold.
fn is_choice(statement: &str) -> bool {
    let Some((opening, rest)) = statement.split_once('(') else { return false };
    let is_either =
        |after: &str| after.trim_start().strip_prefix(';').is_some_and(|it| it.contains('('));
    let is_negated = opening.split_whitespace().any(|word| word == "not");
    opening.contains('{') && rest.contains('}')
        || is_negated
        || rest.contains(['|', ':'])
        || rest.split_once(')').is_some_and(|(_, after)| is_either(after))
}

/// Whether a rule's head has an atom of the board, other than in a condition.
fn makes_board(head: &str) -> bool {
    let (mut depth, mut is_condition, mut name, mut arguments) = (0, false, "", 0);
    for (at, symbol) in head.char_indices() {
        match (symbol, depth) {
            ('(', 0) => {
                let before = head[..at].trim_end();
                name = before.rsplit(ends_name).next().unwrap_or("");
                arguments = 1;
            }
            (',', 1) => arguments += 1,
            (')' | ';', 1) if !is_condition && BOARD_ATOMS.contains(&(name, arguments)) => {
                return true;
            }
            (';', 1) => arguments = 1,
            // In an aggregate such as `#count`, the atom comes after the first colon.
            (':', 0) => is_condition = !head.contains('#'),
            (';' | '|' | '{' | '}', 0) => is_condition = false,
            _ => {}
        }
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
    }
    false
}

fn ends_name(symbol: char) -> bool {
    !symbol.is_alphanumeric() && symbol != '_'
}

fn is_harmless(rule: &str) -> bool {
    let (mut variables, mut plain) = (Vec::new(), String::new());
    let rule: String = rule.split_whitespace().collect();
    for piece in rule.split_inclusive(ends_name).take(64) {
        let word = piece.trim_end_matches(ends_name);
        if word.starts_with(char::is_uppercase) {
            let known = variables.iter().position(|&it| it == word);
            plain.push(char::from(b'A' + known.unwrap_or(variables.len()) as u8));
            variables.extend(known.is_none().then_some(word));
            plain += &piece[word.len()..];
        } else {
            plain += piece;
        }
    }
    // More conditions can only take sides away from walls that count for both cells anyway.
    let is_whole = |rest: &str, harmless: &str| {
        rest == "." || harmless.starts_with("barrier") && rest.starts_with(',')
    };
    HARMLESS_RULES
        .iter()
        .any(|harmless| plain.strip_prefix(harmless).is_some_and(|rest| is_whole(rest, harmless)))
}
