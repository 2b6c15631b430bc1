//! The start and the goals of a picture: green and red, or else green and blue, or else red and blue.
//!
//! A mark is a patch about as wide as it is high. A colour that has a longer patch is a solution that
//! has been painted in. All colours are open.

use super::pixels::{Paint, Pixels};
use crate::limits::{Budget, ChargedList};
use crate::{Direction, Error, Fault};

pub struct Marks {
    /// The row and the column of its middle pixel, and how many pixels it has.
    pub start: [u32; 2],
    pub start_pixels: usize,
    pub goal_paint: Paint,
    pub goals: Vec<[u32; 2]>,
}

struct Patch {
    middle: [u32; 2],
    pixels: usize,
    is_compact: bool,
}

pub fn find(pixels: &Pixels, budget: &Budget) -> Result<Option<Marks>, Error> {
    use Paint::{Blue, Green, Red};

    for (start_paint, goal_paint) in [(Green, Red), (Green, Blue), (Red, Blue)] {
        if !pixels.paints.contains(&start_paint) || !pixels.paints.contains(&goal_paint) {
            continue;
        }
        let starts = patches(pixels, start_paint, budget)?;
        let goals = patches(pixels, goal_paint, budget)?;
        // Red cells beside a green one are goals, even if they form a row.
        let are_marks = |patches: &[Patch]| patches.iter().all(|patch| patch.is_compact);
        if goal_paint == Blue && !(are_marks(&starts) && are_marks(&goals)) {
            continue;
        }
        let [start] = &starts[..] else {
            let name = if start_paint == Green { "green" } else { "red" };
            let message = format!("the image has {} {name} marks for its start", starts.len());
            return Err(Fault::new(message).help("keep one").into());
        };
        let goals = goals.iter().map(|goal| goal.middle).collect();
        return Ok(Some(Marks {
            start: start.middle,
            start_pixels: start.pixels,
            goal_paint,
            goals,
        }));
    }
    Ok(None)
}

fn patches(pixels: &Pixels, paint: Paint, budget: &Budget) -> Result<Vec<Patch>, Error> {
    let shape = pixels.shape;
    let _charge = budget.charge(pixels.paints.len())?;
    let mut is_left: Vec<_> = pixels.paints.iter().map(|&it| it == paint).collect();
    let mut patches = ChargedList::new(budget);
    for first in 0..shape.cells() {
        if !std::mem::take(&mut is_left[first as usize]) {
            continue;
        }
        let mut patch = ChargedList::new(budget);
        patch.push(first)?;
        for turn in 0.. {
            let Some(&pixel) = patch.items.get(turn) else { break };
            for side in Direction::ALL.into_iter().filter(|&it| shape.has_neighbour(pixel, it)) {
                let next = shape.toward(pixel, side);
                if std::mem::take(&mut is_left[next as usize]) {
                    patch.push(next)?;
                }
            }
        }
        patches.push(describe(pixels, &patch.items))?;
    }
    Ok(patches.items)
}

fn describe(pixels: &Pixels, patch: &[u32]) -> Patch {
    let places = || patch.iter().map(|&pixel| pixels.place(pixel));
    let along = |axis: usize| places().map(move |place| u64::from(place[axis]));
    let mean = [0, 1].map(|axis| (along(axis).sum::<u64>() / patch.len() as u64) as u32);
    let extent = |axis| along(axis).max().unwrap_or(0) + 1 - along(axis).min().unwrap_or(0);
    let middle = places().min_by_key(|it| it[0].abs_diff(mean[0]) + it[1].abs_diff(mean[1]));
    let is_compact = 5 * patch.len() as u64 >= 2 * extent(0).max(extent(1)).pow(2);
    Patch { middle: middle.unwrap_or(mean), pixels: patch.len(), is_compact }
}
