//! Reads the statements out of this program's JSON.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::statement::{Listener, Statement};
use crate::Error;
use crate::answer::Question;
use crate::error::Fault;
use crate::robots::Reach;
use crate::text::Words;

#[derive(serde::Deserialize)]
pub(super) struct Printed<'a> {
    pub status: Option<&'a str>,
    query: Option<&'a str>,
    #[serde(borrow)]
    pub cost: Option<&'a RawValue>,
    pub solutions: Option<&'a RawValue>,
    solution: Option<&'a str>,
    /// Moves as text, or paths as lists of cells.
    pub all_solutions: Option<Vec<&'a RawValue>>,
    reach: Option<BTreeMap<&'a str, Vec<Vec<Value>>>>,
    pub path: Option<Vec<u64>>,
}

impl<'a> Printed<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        Ok(serde_json::from_str(text).map_err(|error| Fault::new(error.to_string()))?)
    }

    pub fn tell(self, listener: &mut Listener) -> Result<(), Error> {
        let length = self.cost.and_then(|cost| cost.get().parse().ok());
        let cap = match self.query.map(str::parse) {
            Some(Ok(Question::Puzzle(asked))) => asked.max_moves,
            _ => None,
        };
        if let Some("unsolvable" | "over_max_moves") = self.status {
            listener(Statement::Denial(cap))?;
        }
        if let Some(count) = self.solutions {
            listener(Statement::Count(count.get().parse()?, length))?;
        }
        let single = self.solution.or((length == Some(0)).then_some(""));
        let listed =
            self.all_solutions.map(|all| all.iter().map(|it| it.get().trim_matches('"')).collect());
        for solution in listed.unwrap_or_else(|| Vec::from_iter(single)) {
            Words::new(solution).try_for_each(|word| listener(Statement::Move(word.parse()?)))?;
            listener(Statement::End(length))?;
        }
        for (robot, rows) in self.reach.into_iter().flatten() {
            listener(Statement::Map(robot.parse().ok()))?;
            let reach = |cell: &Value| match cell.as_u64().and_then(|it| it.try_into().ok()) {
                Some(moves) => Reach::Moves(moves),
                None if cell.is_null() => Reach::Never,
                None => Reach::Open,
            };
            rows.iter()
                .try_for_each(|row| listener(Statement::MapRow(row.iter().map(reach).collect())))?;
        }
        Ok(())
    }
}
