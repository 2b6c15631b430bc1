//! Shares a pass among the workers, each with its own buffers.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pairing::Pairer;
use super::terrain::Terrain;
use super::walk::Walker;
use crate::Stop;
use crate::limits::{Budget, Charge, locked};

/// The workers' buffers, which outlive a round.
#[derive(Default)]
pub(super) struct Buffers(Mutex<Vec<(Pairer, Charge)>>);

impl Buffers {
    /// Runs `work` for each number below `count`, and returns what each worker has gathered.
    pub fn share<T: Default + Send>(
        &self,
        terrain: &Terrain,
        count: usize,
        workers: usize,
        budget: &Budget,
        work: impl Fn(&mut Pairer, usize, &mut T) + Sync,
    ) -> Result<Vec<T>, Stop> {
        let team = budget.team(workers);
        while locked(&self.0).len() < team.size() {
            let bytes =
                terrain.grid().len() * Walker::BYTES_PER_CELL + terrain.crossings.numbers() * 64;
            locked(&self.0).push((Pairer::default(), budget.charge(bytes)?));
        }
        // Neighbours in a sorted layer read the same parts of the tables.
        let run = count.div_ceil(32 * team.size()).max(1);
        let (next, gathered) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        team.run(|| {
            let Some((mut pairer, charge)) = locked(&self.0).pop() else { return };
            let mut own = T::default();
            let claims = std::iter::repeat_with(|| next.fetch_add(run, Relaxed));
            for first in claims.take_while(|&first| first < count && budget.check().is_ok()) {
                (first..count.min(first + run))
                    .for_each(|index| work(&mut pairer, index, &mut own));
            }
            locked(&gathered).push(own);
            locked(&self.0).push((pairer, charge));
        });
        budget.check().map(|()| std::mem::take(&mut *locked(&gathered)))
    }
}
