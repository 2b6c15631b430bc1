//! All that is known of earlier releases' rows. A row is upgraded here as it is read, and nothing else
//! looks at its version.

use crate::answer::{Answer, Doubts, OWN_NAME, Subject, density_in_name, program_name};

/// A release's major and minor number.
type Release = [u32; 2];

/// The columns that each release has added.
const ADDED_COLUMNS: [(Release, &[&str]); 4] = [
    (
        [0, 2],
        &[
            "shard",
            "inputs",
            "scenario",
            "scenario_line",
            "start_x",
            "start_y",
            "goal_x",
            "goal_y",
            "published_length",
        ],
    ),
    ([0, 3], &["cpu_seconds", "density"]),
    ([0, 4], &["keep_going", "solver", "program_hash"]),
    ([0, 5], &["verdict"]),
];

/// Fills in what the row's release did not write, and notes what that release may have got wrong.
pub(super) fn upgrade(row: &mut Answer) {
    let is_before = |release| row.version.as_deref().is_some_and(|it| is_before(it, release));
    let is_maze = row.kind == Some(Subject::Maze);
    row.doubts = Doubts {
        barriers: !is_maze && is_before([0, 2]),
        rules: !is_maze && is_before([0, 4]),
        drawing: is_maze && is_before([0, 5]),
    };
    if row.solver.is_empty() {
        row.solver = row.query.program().map_or(OWN_NAME, program_name).into();
    }
    if row.density.is_none() && !is_maze {
        row.density = density_in_name(&row.file);
    }
}

/// Whether a column of this name is surely ours. It is if the header `has` most of the others that came
/// with it. Otherwise a user may have added it before we did, and [`had_column`] decides for each row.
pub(super) fn is_surely_own(column: &str, has: impl Fn(&str) -> bool) -> bool {
    added_with(column).is_none_or(|(_, all)| {
        let others = all.iter().filter(|&&other| other != column && has(other)).count();
        2 * others > all.len() - 1
    })
}

/// Whether the release with this `version` wrote such a column.
pub(super) fn had_column(version: &str, column: &str) -> bool {
    added_with(column).is_none_or(|(release, _)| !is_before(version, release))
}

fn added_with(column: &str) -> Option<(Release, &'static [&'static str])> {
    ADDED_COLUMNS.into_iter().find(|(_, columns)| columns.contains(&column))
}

/// What is no version, as in a table that was typed by hand, counts as today's.
fn is_before(version: &str, release: Release) -> bool {
    let mut numbers = version.trim().split('.').map(|number| number.parse().ok());
    let own = numbers.next().flatten().zip(numbers.next().flatten());
    own.is_some_and(|(major, minor)| [major, minor] < release)
}
