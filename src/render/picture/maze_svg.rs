//! A maze as SVG. Carbon fibre is a solid line, brick a double one and adobe a dotted one.

use crate::Direction::{East, South};
use crate::maze::Wall;

use super::canvas::{Canvas, INK, PAPER, Pen, Point, corners};
use crate::render::Scene;

const CELL: f32 = 28.0;
const MARGIN: f32 = 14.0;
const LEGEND_WIDTH: f32 = 470.0;
const LEGEND_LINE: f32 = 24.0;
const PATH: Pen = Pen::solid("#1f6feb", 5.0);
const KINDS: [(Wall, &str, &[Pen]); 3] = [
    (Wall::Adobe, "adobe", &[Pen { colour: "#b8860b", width: 3.0, dashes: "2 2.7" }]),
    (Wall::Brick, "brick", &[Pen::solid("#b5402a", 4.5), Pen::solid(PAPER, 1.7)]),
    (Wall::Carbon, "carbon fibre", &[Pen::solid(INK, 3.5)]),
];

pub fn draw(scene: &Scene) -> Canvas {
    let (maze, cols) = (scene.maze, scene.maze.cols());
    let (right, bottom) = (MARGIN + cols as f32 * CELL, MARGIN + maze.rows() as f32 * CELL);
    let legend_lines = if scene.query.is_some() { 3.0 } else { 1.0 };
    let mut canvas = Canvas::new(
        right.max(LEGEND_WIDTH) + MARGIN,
        bottom + legend_lines * LEGEND_LINE + 1.5 * MARGIN,
    );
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
        pens.iter().for_each(|&pen| canvas.lines(walls.iter().copied(), pen, "none"));
    }
    if let Some(route) = scene.route {
        canvas.lines([route.path.iter().map(|&cell| centre(cell))], PATH, "none");
        let middle = |(a, b): (Point, Point)| (a.0.midpoint(b.0), a.1.midpoint(b.1));
        breaches(
            &mut canvas,
            &route
                .broken
                .iter()
                .map(|it| middle((centre(it.from), centre(it.to))))
                .collect::<Vec<_>>(),
        );
    }
    for (start, &end) in scene.start.into_iter().cycle().zip(&scene.ends) {
        end_marks(&mut canvas, [start, end].map(centre));
    }
    legend(&mut canvas, scene, bottom + MARGIN + LEGEND_LINE / 2.0);
    canvas
}

fn breaches(canvas: &mut Canvas, centres: &[Point]) {
    let crosses = centres.iter().flat_map(|&centre| {
        let [a, b, c, d, _] = corners(centre, 5.5);
        [[a, c], [b, d]]
    });
    for pen in [Pen::solid(PAPER, 6.0), Pen::solid("#d6006e", 3.0)] {
        canvas.lines(crosses.clone(), pen, "none");
    }
}

fn end_marks(canvas: &mut Canvas, [start, end]: [Point; 2]) {
    canvas.square(end, 9.0, Pen::solid(INK, 1.0), INK);
    canvas.label(end, "E", 13.0, PAPER);
    canvas.circle(start, 9.5, Pen::solid(INK, 1.5), "#bdf0c0");
    canvas.label(start, "S", 13.0, INK);
}

fn legend(canvas: &mut Canvas, scene: &Scene, y: f32) {
    let x = |column: usize| MARGIN + 110.0 * column as f32;
    let sample = |column, y| [[(x(column), y), (x(column) + CELL, y)]];
    for (column, (_, name, pens)) in KINDS.into_iter().enumerate() {
        pens.iter().for_each(|&pen| canvas.lines(sample(column, y), pen, "none"));
        canvas.caption((x(column) + CELL + 8.0, y), name);
    }
    let Some(query) = scene.query else { return };
    let y = y + LEGEND_LINE;
    end_marks(canvas, [0, 1].map(|column| (x(column) + CELL / 2.0, y)));
    canvas.lines(sample(2, y), PATH, "none");
    breaches(canvas, &[(x(3) + CELL / 2.0, y)]);
    for (column, name) in ["start", "end", "path", "wall broken"].into_iter().enumerate() {
        canvas.caption((x(column) + CELL + 8.0, y), name);
    }
    let result =
        scene.route.map_or("no path found".into(), |route| format!("lowest cost {}", route.cost));
    canvas.caption(
        (MARGIN, y + LEGEND_LINE),
        format!("brick {}, adobe {}: {result}", query.brick, query.adobe),
    );
}
