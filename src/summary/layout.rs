//! Which columns and lines of a summary are ours, and which its user has added.

use csv::{ByteRecord, StringRecord};

use super::upgrade::{had_column, is_surely_own};
use crate::answer::{Answer, Status, Subject, UserCells, UserColumn};
use crate::table::Header;
use crate::text::as_str;

/// What a summary holds besides its rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// In the order in which they were met.
    pub user_columns: Vec<UserColumn>,
    pub remarks: Vec<Remark>,
    /// The lines that a kill or a power cut has spoilt.
    pub damaged_lines: u64,
}

impl Extras {
    pub fn add_columns(&mut self, columns: &[UserColumn]) {
        for column in columns {
            if !self.user_columns.contains(column) {
                self.user_columns.push(column.clone());
            }
        }
    }
}

/// A line of the user's, such as a note or a line of totals.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remark {
    /// The cells that stand in our columns, each with the name of its column.
    pub cells: Vec<(String, Vec<u8>)>,
    pub user_cells: UserCells,
    /// Whether it was as wide as the header.
    pub is_padded: bool,
}

/// Who a line of a summary is from.
#[derive(PartialEq)]
pub(super) enum Line {
    Row,
    /// A row that a kill has cut off.
    PartOfRow,
    Remark,
}

pub(super) struct Layout {
    /// The name of our column at each place, or nothing.
    own_names: StringRecord,
    /// The columns that are the user's, or may be.
    users: Vec<Added>,
    /// The cells of the header.
    width: usize,
    /// A spreadsheet leaves out the empty cells at the end of a row, but no more than these.
    least_width: usize,
    kind: Option<usize>,
    status: Option<usize>,
    version: Option<usize>,
}

struct Added {
    place: usize,
    column: UserColumn,
    /// Whether it has a cell, or a title that is not ours.
    is_used: bool,
}

impl Layout {
    pub fn of(header: &Header) -> Self {
        let width = header.names.len();
        let mut layout = Self {
            own_names: StringRecord::new(),
            users: Vec::new(),
            width,
            least_width: header.place("message").unwrap_or(width - 1),
            kind: header.place("kind"),
            status: header.place("status"),
            version: header.place("version"),
        };
        for (place, name) in header.names.iter().enumerate() {
            let has_own_name = Answer::COLUMNS.iter().any(|it| it.name == name)
                && header.place(name) == Some(place);
            let has_twin = header.names.iter().filter(|&other| other == name).count() > 1;
            if !has_own_name || !has_twin && !is_surely_own(name, |it| header.has(it)) {
                let title = &header.as_written[place];
                layout.add_users(place, title, !has_own_name && !title.is_empty());
            }
            layout.own_names.push_field(if has_own_name { name } else { "" });
        }
        layout
    }

    /// A line is a row if its `kind` or its `status` is one of ours. But a total such as `Count,,,solved,6`
    /// is none: an answer has a kind or a version, unless its table lacks those columns.
    pub fn line(&self, record: &ByteRecord, is_ended: bool) -> Line {
        let cell = |place: Option<usize>| Some(as_str(record.get(place?)?.trim_ascii()));
        let (kind, status) = (cell(self.kind), cell(self.status));
        let is_blank =
            |place: Option<usize>| place.is_some() && cell(place).is_none_or(|it| it.is_empty());
        let is_bare = is_blank(self.kind) && is_blank(self.version);
        let is_row = kind.as_ref().is_some_and(|it| it.parse::<Subject>().is_ok())
            || status.is_some_and(|it| match it.parse::<Status>() {
                Ok(status) => !(is_bare && status.is_proven()),
                Err(_) => self.kind.is_none() && !it.is_empty(),
            });
        // Cut within its first cells, a row is a path and the start of a word. Remarks have spaces.
        let begins_like_row = record.len() <= 4
            && kind.map_or(!record.as_slice().contains(&b' '), |kind| {
                "robots".starts_with(&*kind) || "maze".starts_with(&*kind)
            });
        let least_width = if is_ended { self.least_width } else { self.width };
        match is_row {
            true if record.len() >= least_width => Line::Row,
            true => Line::PartOfRow,
            false if begins_like_row && !is_ended => Line::PartOfRow,
            false => Line::Remark,
        }
    }

    /// Whether a cell holds a later line that is a row, as it does after a quote that was never closed.
    pub fn swallows_row(&self, record: &ByteRecord) -> bool {
        let is_row = |line: &[u8]| {
            let cells: Vec<_> = line.split(|byte| b",;\t".contains(byte)).collect();
            cells.len() >= self.least_width && self.line(&cells.into(), true) == Line::Row
        };
        record.as_slice().split(|&byte| byte == b'\n').skip(1).any(is_row)
    }

    /// The name of our column for each cell of a line, or nothing. And the user's cells.
    pub fn split(&mut self, record: &ByteRecord) -> (StringRecord, UserCells) {
        // A note may stand to the right of the last title.
        while self.own_names.len() < record.len() {
            self.add_users(self.own_names.len(), b"", false);
            self.own_names.push_field("");
        }
        let version = as_str(self.version.and_then(|place| record.get(place)).unwrap_or_default());
        let (mut names, mut cells) = (self.own_names.clone(), UserCells::default());
        for Added { place, column, is_used } in &mut self.users {
            let Some(cell) = record.get(*place).filter(|cell| !cell.is_empty()) else { continue };
            if names[*place].is_empty() || !had_column(&version, &names[*place]) {
                *is_used = true;
                cells.0.push((column.clone(), cell.into()));
                let kept = |(at, name)| if at == *place { "" } else { name };
                names = names.iter().enumerate().map(kept).collect();
            }
        }
        (names, cells)
    }

    pub fn remark(&mut self, record: &ByteRecord) -> Remark {
        let (names, user_cells) = self.split(record);
        let own = names.iter().zip(record).filter(|it| !it.0.is_empty() && !it.1.is_empty());
        let cells = own.map(|(name, cell)| (name.into(), cell.into())).collect();
        Remark { cells, user_cells, is_padded: record.len() >= self.width }
    }

    /// An empty column without a title stays if it holds a later one in its place.
    pub fn user_columns(mut self) -> Vec<UserColumn> {
        while self.users.pop_if(|it| !it.is_used).is_some() {}
        self.users.retain(|it| it.is_used || it.column.title.is_empty());
        self.users.into_iter().map(|it| it.column).collect()
    }

    fn add_users(&mut self, place: usize, title: &[u8], is_used: bool) {
        let repeat = self.users.iter().filter(|it| *it.column.title == *title).count() as u32;
        let column = UserColumn { title: title.into(), repeat };
        self.users.push(Added { place, column, is_used });
    }
}
