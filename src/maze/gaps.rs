//! The ends of a maze that has no marks: the two gaps in its border, or else its first and last open cells.

use super::Maze;

impl Maze {
    /// Joins the open cells of a drawn map, and takes the gaps in its border for its ends.
    pub(super) fn finish_map(&mut self) {
        self.join_cells();
        let (rows, cols, last) = (self.rows(), self.cols(), self.shape.cells() - 1);
        if rows.min(cols) < 3
            || ![0, cols - 1, last + 1 - cols, last].map(|it| self.is_solid(it)).eq(&[true; 4])
        {
            return;
        }
        let mut gaps = Vec::new();
        for (first, step, len) in
            [(0, 1, cols), (last + 1 - cols, 1, cols), (0, cols, rows), (cols - 1, cols, rows)]
        {
            let side: Vec<_> = (0..len).map(|index| first + index * step).collect();
            let open = side.split(|&cell| self.is_solid(cell)).filter(|gap| !gap.is_empty());
            gaps.extend(open.map(|gap| gap[(gap.len() - 1) / 2]));
        }
        self.run_between(gaps);
    }

    /// Marks the cells at the gaps in its border, if those are two and it has no marks.
    pub(super) fn run_between(&mut self, gaps: Vec<u32>) {
        if let ([a, b], None, []) = (&gaps[..], self.marks.start, &self.marks.ends[..]) {
            self.marks.start = Some(*a.min(b));
            self.marks.ends = vec![*a.max(b)];
        }
    }

    /// Where a path starts if nothing else says so.
    pub(super) fn first_open_cell(&self) -> u32 {
        (0..self.shape.cells()).find(|&cell| !self.is_solid(cell)).unwrap_or(0)
    }

    pub(super) fn last_open_cell(&self) -> u32 {
        let last = self.shape.cells() - 1;
        (0..=last).rfind(|&cell| !self.is_solid(cell)).unwrap_or(last)
    }
}
