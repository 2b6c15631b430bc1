//! How several threads share the meetings of one group.

use super::rest::Rest;
use super::terrain::Terrain;
use crate::hardware::push_if;

/// A group with more rests is cut by tracks, since each part of the other kind looks at all of them.
const FEW_RESTS: usize = if cfg!(test) { 1 << 3 } else { 1 << 11 };

#[derive(Clone, Copy)]
pub enum Part {
    /// The meetings on the tracks of every so many columns, or with `axis` 1 rows: those whose cells have this
    /// `value` in the bits of the `mask`.
    Tracks { axis: usize, mask: u32, value: u32 },
    /// The meetings with one slice of each list of side groups' rests. The first also has those within the group.
    Slice { index: usize, count: usize },
}

impl Part {
    pub const WHOLE: Self = Self::Slice { index: 0, count: 1 };

    /// Up to `count` parts of a group that has so many `rests`. Tracks that barriers join cannot be told apart by their cells.
    pub fn all(count: usize, rests: usize, terrain: &Terrain) -> Vec<Self> {
        if count < 2 || rests <= FEW_RESTS || terrain.crossings.is_bent() {
            let count = if rests <= FEW_RESTS { count.max(1) } else { 1 };
            return (0..count).map(|index| Self::Slice { index, count }).collect();
        }
        let shift = terrain.grid().shift;
        let last = (1 << (count / 2).ilog2().min(shift)) - 1;
        let of_line = |line: u32| {
            [(0, 0), (1, shift)].map(|(axis, shift)| Self::Tracks {
                axis,
                mask: last << shift,
                value: line << shift,
            })
        };
        (0..=last).flat_map(of_line).collect()
    }

    /// Those of a group's `rests` that it needs, if it does not need them all.
    pub fn rests(self, rests: &[Rest]) -> Option<Vec<Rest>> {
        let Self::Tracks { mask, value, .. } = self else { return None };
        let mut own = Vec::new();
        rests.iter().for_each(|&rest| push_if(&mut own, rest, rest.cell & mask == value));
        Some(own)
    }

    #[inline]
    pub fn has_axis(self, axis: usize) -> bool {
        !matches!(self, Self::Tracks { axis: own, .. } if own != axis)
    }

    #[inline]
    pub fn has_members(self) -> bool {
        !matches!(self, Self::Slice { index: 1.., .. })
    }

    /// Its share of a list of side groups' rests.
    #[inline]
    pub fn of<T>(self, list: &[T]) -> &[T] {
        match self {
            Self::Slice { index, count: count @ 2.. } => {
                &list[list.len() * index / count..list.len() * (index + 1) / count]
            }
            _ => list,
        }
    }
}
