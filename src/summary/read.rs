//! Reads a summary, or another program's table of answers, one row at a time.

use std::path::Path;

use csv::{ByteRecord, StringRecord};

use super::spreadsheet::restore;
use super::table::{Header, Reader, locate};
use crate::Error;
use crate::answer::{Answer, Status, UserCells, UserColumn};
use crate::error::Fault;
use crate::text::{as_str, quote};

/// Which columns a table has.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Any other table has `file`, and `moves` or `cost`.
    pub is_summary: bool,
    pub has_queries: bool,
}

/// The columns that users have added to some summaries, in the order in which they were met.
#[derive(Clone, Debug, Default)]
pub(crate) struct UserColumns(pub Vec<UserColumn>);

impl UserColumns {
    pub fn extend(&mut self, columns: impl IntoIterator<Item = UserColumn>) {
        for column in columns {
            if !self.0.contains(&column) {
                self.0.push(column);
            }
        }
    }
}

/// Reads a summary. A last line that is half written is dropped.
pub fn read(path: &Path) -> Result<Vec<Answer>, Error> {
    let mut answers = Vec::new();
    read_each(path, true, &mut |answer, _| {
        answers.push(answer);
        Ok(())
    })?;
    Ok(answers)
}

/// Passes each row to `take`, and returns the user's own columns.
pub(crate) fn read_each(
    path: &Path,
    needs_summary: bool,
    take: &mut dyn FnMut(Answer, Layout) -> Result<(), Error>,
) -> Result<UserColumns, Error> {
    let in_file = |error: Error| error.in_file(path);
    let reader = Reader::open(path)?;
    let header = &reader.header;
    let layout = Layout { is_summary: header.has("status"), has_queries: header.has("query") };
    if needs_summary && !layout.is_summary {
        return Err(in_file(Fault::new("this is no summary: it has no `status` column").into()));
    }
    let width = header.names.len();
    // A spreadsheet leaves out the empty cells at the end of a row.
    let least_cells = header.place("message").unwrap_or(width - 1);
    let mut sorted = SortedColumns::of(header, layout);
    let mut short = None;
    reader.records(&mut |_, record, is_ended| {
        if let Some(above) = short.take() {
            return Err(in_file(locate(Fault::new("the row is cut off").into(), &above)));
        } else if layout.is_summary && record.len() < least_cells + usize::from(!is_ended) {
            short = Some(record.clone());
            return Ok(());
        }
        match answer(&sorted.own_names, &record.iter().map(as_str).collect(), layout) {
            Err(_) if !is_ended && layout.is_summary && record.len() < width => Ok(()),
            Err(error) => Err(in_file(locate(error, record))),
            Ok(answer) => take(Answer { user_cells: sorted.user_cells(record), ..answer }, layout),
        }
    })?;
    let wanted = sorted.users.into_iter().filter(|it| it.is_used);
    Ok(UserColumns(wanted.map(|it| it.column).collect()))
}

/// A table's columns, sorted into a summary's own and the user's.
struct SortedColumns {
    /// The name at each place, which is empty for one of the user's.
    own_names: StringRecord,
    users: Vec<Added>,
    is_summary: bool,
}

struct Added {
    place: usize,
    column: UserColumn,
    /// Whether it has a title or a cell.
    is_used: bool,
}

impl SortedColumns {
    fn of(header: &Header, Layout { is_summary, .. }: Layout) -> Self {
        let mut sorted = Self { own_names: StringRecord::new(), users: Vec::new(), is_summary };
        for (place, name) in header.names.iter().enumerate() {
            let is_own = Answer::COLUMNS.iter().any(|it| it.name == name)
                && header.place(name) == Some(place);
            match is_own || !is_summary {
                true => sorted.own_names.push_field(name),
                false => sorted.add_users(&header.as_written[place]),
            }
        }
        sorted
    }

    fn add_users(&mut self, title: &[u8]) {
        let repeat = self.users.iter().filter(|it| *it.column.title == *title).count() as u32;
        let column = UserColumn { title: title.into(), repeat };
        self.users.push(Added { place: self.own_names.len(), column, is_used: !title.is_empty() });
        self.own_names.push_field("");
    }

    fn user_cells(&mut self, record: &ByteRecord) -> UserCells {
        // A note may stand to the right of the last title.
        while self.is_summary && self.own_names.len() < record.len() {
            self.add_users(b"");
        }
        let mut cells = UserCells::default();
        for added in &mut self.users {
            if let Some(cell) = record.get(added.place).filter(|cell| !cell.is_empty()) {
                added.is_used = true;
                cells.0.push((added.column.clone(), cell.into()));
            }
        }
        cells
    }
}

fn answer(header: &StringRecord, record: &StringRecord, layout: Layout) -> Result<Answer, Error> {
    let (mut answer, mut has_cost) = (Answer::default(), false);
    for (column, cell) in restore(header, record) {
        match (column, cell.trim().to_lowercase().as_str()) {
            ("status", "") => {
                return Err(Fault::new("the row has no `status`").help("delete it").into());
            }
            ("moves" | "cost", word) if !layout.is_summary && !has_cost => {
                has_cost = true;
                answer.status = match word {
                    "none" | "unsolvable" | "inf" => Status::Unsolvable,
                    "unknown" | "timeout" | "" => Status::TimeLimit,
                    _ => Status::Solved,
                };
                let misread = |_| {
                    Fault::new(format!(
                        "expected a number, `none` or `unknown`, not {}",
                        quote(&cell)
                    ))
                };
                if answer.status == Status::Solved {
                    answer.set_cell("cost", &cell).map_err(misread)?;
                }
            }
            // Another program's other columns may mean anything.
            ("file" | "query" | "solutions" | "seconds", _) if !layout.is_summary => {
                _ = answer.set_cell(column, &cell);
            }
            _ if layout.is_summary => answer.set_cell(column, &cell)?,
            _ => {}
        }
    }
    if !layout.is_summary && !has_cost {
        return Err(Fault::new("expected a `moves` or `cost` column, or a summary").into());
    }
    Ok(answer)
}
