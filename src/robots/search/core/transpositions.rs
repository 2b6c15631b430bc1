//! A table of fixed size that may lose entries: the least depth at which each state has been seen.
//!
//! It takes the place of the visited set when memory is short. Whole keys are compared, so
//! losing a state costs only the time to search below it again. Of a full bucket, the entry goes
//! that has the fewest moves to spare, and so the least below it.
//!
//! A child is passed over if the table has it at a lower depth, or at the same one in this round.
//!
//! **Proof.** Dropping moves, as `expand` does, and dropping known states can lose solutions together (Burch and
//! Holte, 2012), but not here. By induction on depth, each state that is due is expanded at its true depth in
//! every round. Of the last moves of its shortest ways, take the one that ends on the highest cell. Its parent is
//! expanded at its own true depth, so whichever move reached that was the last of a shortest way, which is all that
//! the argument in `expand` needs. So the state is generated at its true depth. No entry is lower, and an equal one
//! of this round means that it is being expanded already. This asks only that the bound never overestimates.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::game::mix;
use super::vector::Key;
use crate::Stop;
use crate::hardware::{prefetch, zeroed_table};
use crate::limits::{Budget, Charge, locked};

/// Entries of one word fill a cache line.
const BUCKET: usize = 8;
const LOCKS: usize = 1024;
/// An entry's last word has a *note* above the key's bits. From the lowest bit up, that is the
/// round's stamp, the moves to spare, and one more than the depth.
const SMALL: u64 = 0b111;
const SPARE_SHIFT: u32 = 3;
const DEPTH_SHIFT: u32 = 6;

pub struct Transpositions {
    words: Vec<AtomicU64>,
    /// Where the first bucket begins: on a cache line.
    start: usize,
    buckets: usize,
    /// The words of an entry.
    width: usize,
    note_shift: u32,
    /// One word is read and written whole. Wider entries need a lock.
    locks: Vec<Mutex<()>>,
    /// From 1 to [`SMALL`].
    stamp: u64,
    _charge: Charge,
}

impl Transpositions {
    /// A table of about `bytes`, with room for depths of twice `moves`.
    pub fn new(bytes: usize, key_bits: u32, moves: u32, budget: &Budget) -> Result<Self, Stop> {
        let note_bits = DEPTH_SHIFT + (2 * moves + 2).ilog2().max(7) + 1;
        let width = (key_bits + note_bits).div_ceil(u64::BITS) as usize;
        let buckets = (bytes / size_of::<u64>() / width / BUCKET).max(1);
        let _charge = budget.charge(buckets * BUCKET * width * size_of::<u64>())?;
        let words: Vec<AtomicU64> = zeroed_table((buckets * width + 1) * BUCKET);
        let locks = (0..LOCKS).filter(|_| width > 1).map(|_| Mutex::new(())).collect();
        let note_shift = key_bits.saturating_sub(u64::BITS * (width as u32 - 1));
        let start = words.as_ptr().align_offset(BUCKET * size_of::<u64>()) % BUCKET;
        Ok(Self { words, start, buckets, width, note_shift, locks, stamp: 1, _charge })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// From now on, a state is due again at the depth that it has.
    pub fn next_round(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.stamp == SMALL {
            let notes = self.words[self.start..].iter().skip(self.width - 1).step_by(self.width);
            for (turn, word) in notes.enumerate() {
                budget.check_at(turn)?;
                let old = word.load(Relaxed);
                let (note, key) = (old >> self.note_shift, old.truncated(self.note_shift));
                let aged = note >> DEPTH_SHIFT << DEPTH_SHIFT | self.spare(note) << SPARE_SHIFT;
                if note != 0 {
                    word.store(key | aged << self.note_shift, Relaxed);
                }
            }
        }
        self.stamp = self.stamp % SMALL + 1;
        Ok(())
    }

    /// Notes states of one depth, each with the moves that it has to `spare`. Passes on the index of
    /// each that is not known at a lower depth, or at this one in this round.
    #[inline(always)]
    pub fn visit_all<K: Key>(
        &self,
        keys: &[K],
        depth: u32,
        spare: impl Fn(usize) -> u32,
        mut on_due: impl FnMut(usize),
    ) {
        let bucket = |key: &K| {
            let hash = mix((0..self.width).map(|index| key.word(index)).fold(0, mix), 0);
            ((u128::from(hash) * self.buckets as u128) >> u64::BITS) as usize
        };
        keys.iter().for_each(|key| prefetch(self.entries(bucket(key)), 0));
        for (index, key) in keys.iter().enumerate() {
            let spare = u64::from(spare(index)).min(SMALL);
            let note = (u64::from(depth) + 1) << DEPTH_SHIFT | spare << SPARE_SHIFT | self.stamp;
            if note.leading_zeros() < self.note_shift || self.visit(bucket(key), key, note) {
                on_due(index);
            }
        }
    }

    #[inline(always)]
    fn visit<K: Key>(&self, bucket: usize, key: &K, note: u64) -> bool {
        let (_guard, last) = (self.locks.get(bucket % LOCKS).map(locked), self.width - 1);
        let (entries, mut least) = (self.entries(bucket), (u64::MAX, 0));
        for (place, entry) in entries.chunks_exact(self.width).enumerate() {
            let word = entry[last].load(Relaxed);
            let (known, depth) = (word >> self.note_shift, word >> self.note_shift >> DEPTH_SHIFT);
            let is_same = word.truncated(self.note_shift) == key.word(last)
                && (0..last).all(|index| entry[index].load(Relaxed) == key.word(index));
            if known == 0 || is_same {
                let is_searched = depth == note >> DEPTH_SHIFT && known & SMALL == self.stamp;
                if known != 0 && (depth < note >> DEPTH_SHIFT || is_searched) {
                    return false;
                }
                least.1 = place;
                break;
            }
            least = least.min((self.spare(known) << u32::BITS | u64::from(!(depth as u32)), place));
        }
        let entry = &entries[least.1 * self.width..][..self.width];
        (0..last).for_each(|index| entry[index].store(key.word(index), Relaxed));
        entry[last].store(key.word(last) | note << self.note_shift, Relaxed);
        true
    }

    /// Each round adds a move to those that a state has to spare.
    #[inline(always)]
    fn spare(&self, note: u64) -> u64 {
        ((note >> SPARE_SHIFT & SMALL) + self.stamp - (note & SMALL)).min(SMALL)
    }

    #[inline(always)]
    fn entries(&self, bucket: usize) -> &[AtomicU64] {
        &self.words[self.start + bucket * BUCKET * self.width..][..BUCKET * self.width]
    }
}
