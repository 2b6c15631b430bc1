//! Small whole weights that stand in for awkward ones, such as 6371 or 1001.
//!
//! The flood is fast when many cells share each distance, which takes small whole weights. With rounded-down
//! weights, its distances are never too high, and so can guide an exact search.

use super::terrain::Terrain;

/// Rough weights, and what each unit of them is worth at least.
pub struct Rough {
    pub weights: [Option<u128>; 3],
    pub unit: u64,
}

impl Rough {
    /// The weights that promise the least time.
    pub fn of(terrain: &Terrain) -> Self {
        const MOST_UNITS: u64 = 64;

        let [_, exact @ ..] = terrain.weights;
        let walls = exact[1..].iter().copied().filter(|&weight| weight > 0);
        let cheaper_wall = walls.min().unwrap_or(exact[0]);
        // Fronts get thinner with the units to a wall, and the guided search gets wider with the error.
        let time = |&unit: &u64| {
            let error = |weight: u64| (weight % unit) as f64 / weight.max(cheaper_wall) as f64;
            let [open, brick, adobe] = exact.map(error);
            (cheaper_wall / unit) as f64 / 20.0 + 10.0 * (3.0 * open + brick + adobe)
        };
        let parts = |weight: u64| (1..=MOST_UNITS).map(move |parts| weight / parts);
        let units = exact.into_iter().flat_map(parts).filter(|it| (1..=cheaper_wall).contains(it));
        let unit = units.min_by(|a, b| time(a).total_cmp(&time(b))).unwrap_or(1);
        Self { weights: exact.map(|weight| (weight > 0).then_some((weight / unit).into())), unit }
    }
}
