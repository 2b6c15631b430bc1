//! The Moving AI benchmarks' maps, and their scenario files. Water is joined only to water.

use std::io::Read;

use crate::Error;
use crate::error::Checked;
use crate::limits::Budget;
use crate::maze::grid::Mark;
use crate::maze::legend::Meaning;
use crate::maze::shape::Shape;
use crate::maze::{Cost, Legend, Maze, Query};
use crate::text::{self, Line, Source, Words, lines, whole_number};

const HEADER: [&str; 4] = ["type", "height", "width", "map"];

pub(crate) fn opens_map(line: &str) -> bool {
    let words: Vec<_> = Words::new(line).take(3).collect();
    matches!(words[..], [key, value] if key.eq_ignore_ascii_case("type") && value.eq_ignore_ascii_case("octile"))
}

pub(crate) fn parse_map(source: Source, legend: &Legend, budget: &Budget) -> Result<Maze, Error> {
    let mut lines = lines(source.0).skip_while(|line| !opens_map(line));
    let (shape, mut last) = header(source, &mut lines)?;
    let mut maze = Maze::closed(shape, budget)?;
    maze.charge.grow(shape.cells() as usize)?;
    let cols = shape.cols as usize;
    let has_legend = !legend.is_empty();
    for line in lines {
        budget.check()?;
        // A row may open with `#`, as a solid cell, and a spreadsheet may have padded it.
        let row = line.trim_end_matches([',', ';', ' ', '\t', '"', '\x1a']).trim_start_matches('"');
        let (row, remark) = row.split_at_checked(cols).unwrap_or((row, ""));
        let is_row =
            row.len() == cols && !row.starts_with("# ") && Words::new(remark).next().is_none();
        if !is_row && Words::new(line).next().is_none() {
            continue;
        } else if !is_row || !row.is_ascii() {
            let message = format!(
                "this row has {} cells, and the width is {cols}",
                line.trim_end().chars().count()
            );
            return Err(source
                .fault(line, message)
                .help("a row has one ASCII character for each cell")
                .into());
        } else if maze.solid.len() == shape.cells() as usize {
            let message = format!("the map has more rows than its height of {}", shape.rows);
            return Err(source.fault(line, message).into());
        }
        maze.solid.extend(row.bytes().map(|cell| !b".GSW".contains(&cell.to_ascii_uppercase())));
        let first = maze.solid.len() - cols;
        for (cell, symbol) in (first as u32..).zip(row.chars()) {
            let meaning = if has_legend { legend.meaning(symbol) } else { None };
            match meaning {
                None if matches!(symbol, 'W' | 'w') => maze.mark(cell, Mark::Water)?,
                None => {}
                Some(meaning) => {
                    maze.solid[cell as usize] = meaning == Meaning::Solid;
                    let marked = meaning.mark().map_or(Ok(()), |mark| maze.mark(cell, mark));
                    marked.map_err(|error| source.locate_error(line, error))?;
                }
            }
        }
        last = line;
    }
    if maze.solid.len() < shape.cells() as usize {
        let message = format!(
            "the map is cut off after {} of its {} rows",
            maze.solid.len() / cols,
            shape.rows
        );
        return Err(source.fault(last, message).into());
    }
    maze.join_cells();
    Ok(maze)
}

/// Reads up to the line `map`, and returns that too.
fn header<'a>(
    source: Source<'a>,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Checked<(Shape, &'a str)> {
    let (mut rows, mut cols, mut last) = (None, None, source.0);
    for line in lines {
        let mut words = Words::new(line);
        let Some(key) = words.next() else { continue };
        let value = words.next().unwrap_or(key);
        match (key.to_ascii_lowercase().as_str(), rows.zip(cols)) {
            ("type", _) => {}
            ("height", _) => rows = Some(source.number(value, "the height")?),
            ("width", _) => cols = Some(source.number(value, "the width")?),
            ("map", Some((rows, cols))) => {
                return Ok((
                    Shape::new(rows, cols).map_err(|fault| source.locate(last, fault))?,
                    line,
                ));
            }
            ("map", None) => break,
            _ => return Err(source.unknown(key, "word", &HEADER)),
        }
        last = line;
    }
    Err(source
        .fault(last, "the map's header is cut off")
        .help("it needs `height H`, `width W` and `map`"))
}

/// One line of a Moving AI `.scen` file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The base name of the map that it is for.
    pub map: String,
    /// The rows that it expects the map to have.
    pub rows: u32,
    /// The columns that it expects the map to have.
    pub cols: u32,
    /// The start and the end, as cell numbers.
    pub query: Query,
    /// The column and the row of the start, from 0.
    pub start: [u32; 2],
    /// The same of the end.
    pub goal: [u32; 2],
    /// The length that it gives, to six decimals, if that is a number.
    pub length: Option<Cost>,
}

impl Scenario {
    /// Reads a `.scen` file. A bad line spoils itself only.
    pub fn read_all(reader: impl Read) -> Result<Vec<Line<Self>>, Error> {
        let is_title = |line: &str| Words::new(line).filter_map(whole_number).count() < 4;
        let mut lines = Vec::new();
        text::read_lines(reader, |number, line| {
            if Words::new(line).next().is_some() && !(lines.is_empty() && is_title(line)) {
                lines.push(Line::read(number, line, Self::parse));
            }
            Ok(())
        })?;
        Ok(lines)
    }

    fn parse(source: Source) -> Checked<Self> {
        let words: Vec<_> = Words::new(source.0).collect();
        // The map's name may have spaces in it.
        let [_, ref name @ .., width, height, x0, y0, x1, y1, length] = words[..] else {
            return Err(cut_off(source));
        };
        let (first, last) = name.first().zip(name.last()).ok_or_else(|| cut_off(source))?;
        let map = source.span(first, last).rsplit(['/', '\\']).next().unwrap_or_default();
        let shape =
            Shape::new(source.number(height, "the height")?, source.number(width, "the width")?);
        let Shape { rows, cols } =
            shape.map_err(|fault| source.locate(source.span(width, height), fault))?;
        let spot = |x, y| match (source.number(x, "a column")?, source.number(y, "a row")?) {
            (x, y) if x < u64::from(cols) && y < u64::from(rows) => Ok([x as u32, y as u32]),
            _ => Err(source.fault(
                source.span(x, y),
                format!("this cell is off a map {cols} wide and {rows} high"),
            )),
        };
        let (start, goal) = (spot(x0, y0)?, spot(x1, y1)?);
        let query = Query::new().start(start[1] * cols + start[0]).end(goal[1] * cols + goal[0]);
        let length = length.replace(',', ".").parse().ok().filter(|it| (0.0..1e12).contains(it));
        let length = length.map(|it: f64| Cost::from_millionths((it * 1e6).round() as u128));
        Ok(Self { map: map.into(), rows, cols, query, start, goal, length })
    }
}

fn cut_off(source: Source) -> Box<crate::Fault> {
    let fault = source.fault(source.0, "the scenario is cut off");
    fault.help("it needs a bucket, a map, a width, a height, x and y twice, and a length")
}

impl Query {
    /// The queries of a Moving AI `.scen` file.
    pub fn read_scenarios(reader: impl Read) -> Result<Vec<Self>, Error> {
        Scenario::read_all(reader)?.into_iter().map(|line| Ok(line.item?.query)).collect()
    }
}
