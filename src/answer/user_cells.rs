//! What a user has typed into a summary, in columns of their own.
//!
//! It is kept byte for byte, since a spreadsheet may have saved it in any encoding.

/// A column of the user's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct UserColumn {
    pub title: Box<[u8]>,
    /// How many columns before it have the same title, or none.
    pub repeat: u32,
}

/// The cells of one row that are not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "batch", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct UserCells(pub Vec<(UserColumn, Vec<u8>)>);

impl UserCells {
    #[cfg(feature = "batch")]
    pub fn get(&self, column: &UserColumn) -> Option<&[u8]> {
        self.0.iter().find(|(own, _)| own == column).map(|(_, cell)| &cell[..])
    }

    /// Whether merging the `other` cells would add nothing.
    #[cfg(feature = "batch")]
    pub fn has_all_of(&self, other: &Self) -> bool {
        let mut merged = self.clone();
        merged.merge(other.clone());
        merged == *self
    }

    /// Adds the cells of another copy of the row. Where the two differ, it keeps both.
    pub fn merge(&mut self, other: Self) {
        const BETWEEN: &[u8] = b"; ";
        for (column, cell) in other.0 {
            let framed = |cell: &[u8]| [BETWEEN, cell, BETWEEN].concat();
            let holds = |whole: &[u8], part: &[u8]| {
                memchr::memmem::find(&framed(whole), &framed(part)).is_some()
            };
            match self.0.iter_mut().find(|(own, _)| *own == column) {
                None => self.0.push((column, cell)),
                Some((_, own)) if holds(&cell, own) => *own = cell,
                Some((_, own)) if !holds(own, &cell) => own.extend([BETWEEN, &cell].concat()),
                Some(_) => {}
            }
        }
    }
}
