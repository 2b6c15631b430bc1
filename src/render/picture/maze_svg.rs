//! A maze as SVG. Carbon fibre is a solid line, brick a double one and adobe a dotted one.

use crate::Direction::{East, South};
use crate::maze::Wall;

use super::canvas::{Canvas, INK, NO_FILL, PAPER, Pen, Point, corners, emphasis};
use crate::render::Scene;

const CELL: f32 = 28.0;
const MARGIN: f32 = 14.0;
const LEGEND_WIDTH: f32 = 470.0;
const LEGEND_LINE: f32 = 24.0;
const PATH: Pen = Pen::solid("#1f6feb", 5.0);
const KINDS: [(Wall, &str, &[Pen]); 3] = [
    (Wall::Adobe, "adobe", &[Pen::dashed("#b8860b", 3.0, [2.0, 2.7])]),
    (Wall::Brick, "brick", &[Pen::solid("#b5402a", 4.5), Pen::solid(PAPER, 1.7)]),
    (Wall::Carbon, "carbon fibre", &[Pen::solid(INK, 3.5)]),
];

pub fn size(scene: &Scene) -> Point {
    let (right, bottom) = far_corner(scene);
    let legend_lines = if scene.query.is_some() { 3.0 } else { 1.0 };
    (right.max(LEGEND_WIDTH) + MARGIN, bottom + legend_lines * LEGEND_LINE + 1.5 * MARGIN)
}

fn far_corner(scene: &Scene) -> Point {
    (MARGIN + scene.maze.cols() as f32 * CELL, MARGIN + scene.maze.rows() as f32 * CELL)
}

pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    let (maze, cols) = (scene.maze, scene.maze.cols());
    let (right, bottom) = far_corner(scene);
    let emphasis = emphasis((right, bottom));
    let centre = |cell: u32| {
        (MARGIN + ((cell % cols) as f32 + 0.5) * CELL, MARGIN + ((cell / cols) as f32 + 0.5) * CELL)
    };
    let cells = || 0..maze.rows() * cols;

    let solids =
        cells().filter(|&cell| maze.is_solid(cell)).map(|cell| corners(centre(cell), CELL / 2.0));
    canvas.lines(solids, Pen::solid(INK, 0.0), "#555555");
    for (kind, _, pens) in KINDS {
        let walls = cells().flat_map(|cell| {
            let [_, north_east, south_east, south_west, _] = corners(centre(cell), CELL / 2.0);
            let sides = [(East, north_east), (South, south_west)].into_iter();
            sides
                .filter(move |&(side, _)| maze.wall(cell, side) == kind)
                .map(move |(_, from)| [from, south_east])
        });
        let border = (kind == Wall::Carbon)
            .then_some([[(MARGIN, MARGIN), (right, MARGIN)], [(MARGIN, MARGIN), (MARGIN, bottom)]]);
        let walls: Vec<_> = walls.chain(border.into_iter().flatten()).collect();
        pens.iter().for_each(|&pen| canvas.lines(walls.iter().copied(), pen, NO_FILL));
    }
    if let Some(route) = scene.route {
        let path = Pen { width: PATH.width * emphasis, ..PATH };
        canvas.lines([route.path.iter().map(|&cell| centre(cell))], path, NO_FILL);
        let middle = |a: Point, b: Point| (a.0.midpoint(b.0), a.1.midpoint(b.1));
        let broken: Vec<_> =
            route.broken.iter().map(|it| middle(centre(it.from), centre(it.to))).collect();
        breaches(canvas, &broken, emphasis);
    }
    for (start, &end) in scene.start.into_iter().cycle().zip(&scene.ends) {
        end_marks(canvas, [start, end].map(centre), emphasis);
    }
    legend(canvas, scene, bottom + MARGIN + LEGEND_LINE / 2.0);
}

fn breaches(canvas: &mut Canvas, centres: &[Point], emphasis: f32) {
    let crosses = centres.iter().flat_map(|&centre| {
        let [a, b, c, d, _] = corners(centre, 5.5 * emphasis);
        [[a, c], [b, d]]
    });
    for pen in [Pen::solid(PAPER, 6.0 * emphasis), Pen::solid("#d6006e", 3.0 * emphasis)] {
        canvas.lines(crosses.clone(), pen, NO_FILL);
    }
}

fn end_marks(canvas: &mut Canvas, [start, end]: [Point; 2], emphasis: f32) {
    canvas.square(end, 9.0 * emphasis, Pen::solid(INK, 1.0), INK);
    canvas.label(end, "E", 13.0 * emphasis, PAPER);
    canvas.circle(start, 9.5 * emphasis, Pen::solid(INK, 1.5), "#bdf0c0");
    canvas.label(start, "S", 13.0 * emphasis, INK);
}

fn legend(canvas: &mut Canvas, scene: &Scene, y: f32) {
    let x = |column: usize| MARGIN + 110.0 * column as f32;
    let sample = |column, y| [[(x(column), y), (x(column) + CELL, y)]];
    for (column, (_, name, pens)) in KINDS.into_iter().enumerate() {
        pens.iter().for_each(|&pen| canvas.lines(sample(column, y), pen, NO_FILL));
        canvas.caption((x(column) + CELL + 8.0, y), name);
    }
    let Some(query) = scene.query else { return };
    let y = y + LEGEND_LINE;
    end_marks(canvas, [0, 1].map(|column| (x(column) + CELL / 2.0, y)), 1.0);
    canvas.lines(sample(2, y), PATH, NO_FILL);
    breaches(canvas, &[(x(3) + CELL / 2.0, y)], 1.0);
    for (column, name) in ["start", "end", "path", "wall broken"].into_iter().enumerate() {
        canvas.caption((x(column) + CELL + 8.0, y), name);
    }
    let result =
        scene.route.map_or("no path found".into(), |route| format!("lowest cost {}", route.cost));
    canvas.caption(
        (MARGIN, y + LEGEND_LINE),
        &format!("brick {}, adobe {}: {result}", query.brick, query.adobe),
    );
}
