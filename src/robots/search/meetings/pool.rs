//! Many short lists in a few blocks of memory.
//!
//! A round files millions of rests in lists of a few each. As vectors of their own, those would spend more time
//! with the allocator than on the rests, and the threads would wait for its locks. A block never moves either.

use crate::limits::{ChargedVec, Tab};

/// Each block has room for twice as many items as the last, within these. A longer list gets a block of its own.
const LEAST_BLOCK: usize = if cfg!(test) { 1 } else { 1 << 6 };
const MOST_BLOCK: usize = if cfg!(test) { 1 << 4 } else { 1 << 16 };

const LEAST_ROOM: u32 = 4;

/// Where a list is. It has room for its length, rounded up to a power of two that is no less than that.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub struct Span {
    block: u16,
    first: u16,
    len: u32,
}

pub struct Pool<T> {
    blocks: ChargedVec<Vec<T>>,
    /// For each power of two, the rooms of that size that lists have outgrown.
    vacated: [ChargedVec<Span>; 32],
}

impl<T: Copy> Pool<T> {
    pub fn new(tab: &Tab) -> Self {
        Self { blocks: tab.holding(vec![Vec::new()]), vacated: [tab; 32].map(Tab::empty) }
    }

    /// Whether it is to take no more, since its blocks are running out of numbers.
    pub fn is_full(&self) -> bool {
        self.blocks.len() > usize::from(u16::MAX / 2)
    }

    #[inline]
    pub fn list(&self, span: Span) -> &[T] {
        &self.blocks[usize::from(span.block)][span.first.into()..][..span.len as usize]
    }

    #[inline]
    pub fn list_mut(&mut self, span: Span) -> &mut [T] {
        &mut self.blocks[usize::from(span.block)][span.first.into()..][..span.len as usize]
    }

    #[inline]
    pub fn push(&mut self, span: &mut Span, item: T) {
        if span.len == 0 || span.len >= LEAST_ROOM && span.len.is_power_of_two() {
            self.move_to_larger_room(span, item);
        }
        span.len += 1;
        self.list_mut(*span)[span.len as usize - 1] = item;
    }

    fn move_to_larger_room(&mut self, span: &mut Span, filler: T) {
        let old = std::mem::replace(span, self.room_for_more_than(span.len, filler));
        let Some(size) = old.len.checked_ilog2() else { return };
        let places = usize::from(old.first)..usize::from(old.first) + old.len as usize;
        match self.blocks.get_disjoint_mut([old.block.into(), usize::from(span.block)]) {
            Ok([from, to]) => {
                to[span.first.into()..][..places.len()].copy_from_slice(&from[places])
            }
            Err(_) => self.blocks[usize::from(old.block)].copy_within(places, span.first.into()),
        }
        self.vacated[size as usize].push(old);
    }

    /// The span of `len` items, with room for twice as many.
    fn room_for_more_than(&mut self, len: u32, filler: T) -> Span {
        let room = (2 * len).max(LEAST_ROOM) as usize;
        if let Some(vacated) = self.vacated[room.ilog2() as usize].edit(Vec::pop) {
            return Span { len, ..vacated };
        }
        let last = &self.blocks[self.blocks.len() - 1];
        if last.len() + room > last.capacity().min(MOST_BLOCK) {
            let capacity = (2 * last.len()).clamp(LEAST_BLOCK, MOST_BLOCK).max(room);
            self.blocks.push(Vec::with_capacity(capacity));
            self.blocks.add_heap(capacity * size_of::<T>());
        }
        let block = self.blocks.len() - 1;
        let first = self.blocks[block].len();
        self.blocks[block].resize(first + room, filler);
        Span { block: block as u16, first: first as u16, len }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::dice::Dice;
    use crate::limits::Budget;

    #[test]
    fn lists_that_grow_in_any_order_keep_their_items() {
        let mut pool = Pool::new(&Tab::new(&Budget::start(&Limits::new())));
        let (mut dice, mut lists) = (Dice::new(1, 0), vec![(Span::default(), Vec::new()); 50]);
        for item in 0..2000 {
            let most = dice.below(lists.len()) + 1;
            let (span, plain) = &mut lists[dice.below(most)];
            pool.push(span, item);
            plain.push(item);
        }
        assert!(lists.iter().all(|(span, plain)| pool.list(*span) == plain));
    }
}
