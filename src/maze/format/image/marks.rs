//! The start and the goals of a picture: green and red, or else green and blue, or else red and blue.
//!
//! A mark is a patch that is small or solid. A colour that has any other patch is a solution that has been
//! painted in. A mark that stands outside the maze, in front of a gap, stands for that gap.

use super::cells::{Cells, Unit};
use super::pixels::{Frame, Paint, Pixels, Widths};
use crate::Error;
use crate::limits::{Budget, ChargedList};
use crate::maze::ends::Gap;
use crate::maze::grid::Mark;

const COLOURS: [(Paint, &str); 3] = [
    (Paint::Green, "the green mark"),
    (Paint::Red, "the red mark"),
    (Paint::Blue, "the blue mark"),
];
/// More dots of one colour are a dotted solution.
const MOST_GOALS: usize = 8;
/// A mark outside is at most so many passages from its gap.
const REACH: usize = 4;

pub struct Patch {
    paint: Paint,
    frame: Frame,
    /// Its pixel that is nearest to the middle of its frame.
    middle: [usize; 2],
    pixels: usize,
    is_mark: bool,
}

pub fn patches<'a>(
    pixels: &Pixels,
    widths: Widths,
    budget: &'a Budget,
) -> Result<ChargedList<'a, Patch>, Error> {
    let mut patches = ChargedList::new(budget);
    for (paint, _) in COLOURS.into_iter().filter(|it| pixels.used.contains(&it.0)) {
        let (pieces, runs) = pixels.pieces(|it| it == paint, budget)?;
        for piece in &pieces.items {
            let frame = piece.frame.clone();
            let [y, x] = frame.0.each_ref().map(|it| (it.start + it.end - 1) / 2);
            let nearest = runs.items[piece.runs.clone()].iter().map(|run| {
                let [row, from, to] = run.map(usize::from);
                [row, x.clamp(from, to - 1)]
            });
            let middle = nearest.min_by_key(|it| it[0].abs_diff(y) + it[1].abs_diff(x));
            // A disc fills over 3/4 of its frame. Red may be a row of goals, and no other mark is long.
            let is_solid = 10 * piece.pixels >= 7 * frame.area()
                && piece.runs.len() == frame.size()[0]
                && (paint == Paint::Red || frame.extent().pow(2) <= 2 * frame.area());
            let is_mark = is_solid || frame.extent() <= 2 * widths.passage + widths.wall;
            let middle = middle.unwrap_or([y, x]);
            patches.push(Patch { paint, frame, middle, pixels: piece.pixels, is_mark })?;
        }
    }
    Ok(patches)
}

/// Marks the maze's ends, and returns what those marks are called. The error says why they are in doubt.
pub fn place(
    patches: &[Patch],
    pixels: &Pixels,
    cells: &mut Cells,
    gaps: &[Gap],
    passage: usize,
) -> Result<[&'static str; 2], String> {
    let is_inside = |patch: &&Patch| pixels.at(patch.middle) != Paint::Outside;
    let cell_of = |patch: &Patch| {
        let [row, col] = [0, 1].map(|axis| cells.lattice[axis].cell_at(patch.middle[axis]) as u32);
        let distance = |gap: &Gap| {
            let [row, col] = cells.middle(gap.middle());
            row.abs_diff(patch.middle[0]).max(col.abs_diff(patch.middle[1]))
        };
        let is_in_front = |gap: &&Gap| {
            let (to, steps) = (cells.middle(gap.middle()), distance(gap).max(1));
            let on_the_way =
                |step| [0, 1].map(|it| (patch.middle[it] * (steps - step) + to[it] * step) / steps);
            steps <= REACH * passage + patch.frame.extent()
                && (0..steps).all(|step| !pixels.at(on_the_way(step)).is_wall())
        };
        match is_inside(&patch) {
            true => Some(row * cells.maze.cols() + col),
            false => gaps.iter().min_by_key(|it| distance(it)).filter(is_in_front).map(Gap::middle),
        }
    };
    let (mut marks, mut is_painted, mut astray) = (Vec::new(), false, 0);
    for (paint, name) in COLOURS {
        let mut own: Vec<_> = patches.iter().filter(|it| it.paint == paint).collect();
        // Crumbs come from blur and JPEG. What is outside counts only if nothing is inside.
        own.retain(|it| (it.is_mark || is_inside(it)) && 4 * it.frame.extent() >= passage);
        if own.iter().any(is_inside) {
            own.retain(is_inside);
        }
        let largest = own.iter().map(|it| it.pixels).max().unwrap_or(0);
        own.retain(|it| 4 * it.pixels >= largest);
        if own.iter().any(|it| !it.is_mark) {
            is_painted = true;
            continue;
        }
        let hides_wall = |it: &&Patch| {
            it.frame.size().iter().all(|&len| len > passage)
                && pixels.rows(&it.frame).flatten().any(|paint| paint.is_wall())
        };
        if cells.unit == Unit::Pixel && own.iter().any(hides_wall) {
            return Err(format!("{name} is wider than a passage, and may hide a wall"));
        }
        // JPEG keeps a mark's lightness and smears its hue, so its edge looks like any wall but a black one.
        let is_smeared = !pixels.has_black_walls && pixels.used.contains(&Paint::Faint);
        let fills_passage = |it: &&Patch| is_inside(it) && 2 * it.frame.extent() > passage;
        if is_smeared && cells.unit != Unit::Square && own.iter().any(fills_passage) {
            return Err(format!("{name} is blurred into the walls"));
        }
        let mut placed: Vec<_> = own.iter().filter_map(|&it| Some((cell_of(it)?, it))).collect();
        placed.sort_by_key(|it| it.0);
        placed.dedup_by_key(|it| it.0);
        astray += usize::from(placed.is_empty() && !own.is_empty());
        marks.extend((!placed.is_empty()).then_some((name, placed)));
    }
    let is_at_gap = |cell: u32| gaps.iter().any(|gap| gap.has(cell));
    let (start_name, start, goal_name, goals) = match &marks[..] {
        [] | [_] if astray + marks.len() > 1 => return Err("a mark lies outside its walls".into()),
        [] => return Ok([""; 2]),
        // The tip of a painted solution is no mark, and marks in both gaps say nothing new.
        [(_, all)] if is_painted || all.len() == 2 && all.iter().all(|it| is_at_gap(it.0)) => {
            return Ok([""; 2]);
        }
        [(name, starts)] => (*name, starts, "", &[][..]),
        [(name, starts), (goal_name, goals), ..] => (*name, starts, *goal_name, &goals[..]),
    };
    let (&[(start, start_patch)], ..=MOST_GOALS) = (&start[..], goals.len()) else {
        let (name, count) =
            if start.len() > 1 { (start_name, start.len()) } else { (goal_name, goals.len()) };
        return Err(format!("{name} is in {count} places"));
    };
    let mut ends = Vec::from_iter(goals.iter().map(|it| it.0));
    // Where the start fills one square, so does each goal, and goals may lie side by side.
    if cells.unit == Unit::Square
        && start_patch.frame.extent() as f64 <= cells.lattice[0].pitch.ceil()
    {
        let paint = goals.first().map(|it| it.1.paint);
        let is_goal = |&cell: &u32| Some(pixels.at(cells.middle(cell))) == paint;
        let has_row = goals.iter().any(|it| it.1.frame.extent() > start_patch.frame.extent());
        ends.extend((0..if has_row { cells.maze.shape.cells() } else { 0 }).filter(is_goal));
    }
    if ends.iter().chain([&start]).any(|&cell| cells.maze.is_solid(cell)) {
        return Err("a mark lies on a wall".into());
    }
    let mut all = ends.into_iter().map(|end| (end, Mark::End)).chain([(start, Mark::Start)]);
    all.try_for_each(|(cell, mark)| cells.maze.mark(cell, mark)).map_err(|it| it.to_string())?;
    Ok([start_name, goal_name])
}
