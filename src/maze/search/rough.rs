//! Small whole weights that stand in for awkward ones, such as 6.371 or 1001.
//!
//! The flood is fast when many cells share each distance, which takes small whole weights. A flood with
//! rounded-down weights gives distances that are never too high, and so can guide an exact search.

/// Rough weights, and what each unit of them is worth at least.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rough {
    pub weights: [Option<u128>; 3],
    pub unit: u64,
}

impl Rough {
    /// The weights that promise the least time. `None` if a path's cost might not fit in 64 bits.
    pub fn of(exact: [Option<u128>; 3]) -> Option<Self> {
        /// With up to 2^28 cells, no sum of two distances overflows.
        const MOST_WEIGHT: u128 = 1 << 34;
        const MOST_UNITS: u128 = 64;

        if exact.iter().flatten().any(|&weight| weight >= MOST_WEIGHT) {
            return None;
        }
        let cheaper_wall = exact[1..].iter().flatten().copied().min().or(exact[0])?;
        // Fronts get thinner with the units to a wall, and the guided search gets wider with the error.
        let time = |&unit: &u128| {
            let error = |weight: u128| (weight % unit) as f64 / weight.max(cheaper_wall) as f64;
            let [open, brick, adobe] = exact.map(|weight| weight.map_or(0.0, error));
            (cheaper_wall / unit) as f64 / 20.0 + 10.0 * (3.0 * open + brick + adobe)
        };
        let parts = |weight: u128| (1..=MOST_UNITS).map(move |parts| weight / parts);
        let units = exact.into_iter().flatten().flat_map(parts);
        let unit =
            units.filter(|&it| it <= cheaper_wall).min_by(|a, b| time(a).total_cmp(&time(b)))?;
        Some(Self { weights: exact.map(|weight| Some(weight? / unit)), unit: unit as u64 })
    }

    pub fn is_exact(&self, exact: [Option<u128>; 3]) -> bool {
        self.weights.map(|weight| Some(weight? * u128::from(self.unit))) == exact
    }
}
