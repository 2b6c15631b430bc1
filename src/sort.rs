//! Stable sorts that are quick to compile.
//!
//! The standard library's sorts take some 10 KB of machine code for each type and order, and the crate
//! has dozens of those. So they are kept for long lists in hot code.

use std::cmp::Ordering;

/// An insertion sort, for a list of a few dozen items at most.
#[inline]
pub(crate) fn sort_short<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && key(&items[at]) < key(&items[at - 1]) {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}

/// For a list of any length. It sorts the indices, with code that all its callers share.
pub(crate) fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_indices(items.len(), &|a, b| order(&items[a], &items[b]));
    // Each cycle of the permutation is followed once. A place that is done is its own source.
    for first in 0..items.len() {
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == first || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

fn sorted_indices(len: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..len).collect();
    indices.sort_by(|&a, &b| order(a, b));
    indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, cases};

    #[test]
    fn both_agree_with_the_standard_stable_sort() {
        for draw in cases(200) {
            let mut dice = Dice::new(1, draw);
            let items: Vec<_> = (0..dice.below(40)).map(|index| (dice.below(8), index)).collect();
            let [mut expected, mut short, mut long] = [items.clone(), items.clone(), items];
            expected.sort();
            sort_short(&mut short, |item| item.0);
            sort_by(&mut long, |a, b| a.0.cmp(&b.0));
            assert_eq!([&short, &long], [&expected; 2]);
        }
    }
}
