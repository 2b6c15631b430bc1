// Boards and mazes as SVG. A cell is one unit wide, and the cell in row 1, column 1 is centred on (1, 1).

import type { Board, Cell, Grid, MazeView, ReachMap, View, Walls } from "./engine.js";

const SHAPES: Record<string, string> = {
  circle: "M-.3 0a.3 .3 0 1 0 .6 0a.3 .3 0 1 0 -.6 0",
  triangle: "M0-.36 .36 .27H-.36z",
  square: "M-.27-.27h.54v.54h-.54z",
  hexagon: "M0-.34 .3-.17V.17L0 .34-.3 .17V-.17z",
  vortex: "M0 0a.05 .05 0 0 1 .1 0a.12 .12 0 0 1-.24 0a.19 .19 0 0 1 .38 0a.27 .27 0 0 1-.54 0",
};
const DIAMOND = "M0-.38 .38 0 0 .38-.38 0z";

function node(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const path = (kind: string, d: string): SVGElement => node("path", { class: kind, d });
/** Browsers round the measures of a tiny font, so a large one is scaled down. */
const text = (label: string): SVGElement => node("text", { transform: "scale(.01)" }, label);
const at = ([row, col]: Cell, kind: string, ...children: Node[]): SVGElement =>
  node("g", { class: kind, transform: `translate(${[col, row].join(" ")})` }, ...children);
const each = (cells: Cell[], steps: string): string =>
  cells.map(([row, col]) => `M${[col, row].join(" ")}${steps}`).join("");
const line = (cells: Cell[]): string =>
  cells.map(([row, col], index) => `${index ? "L" : "M"}${[col, row].join(" ")}`).join("");
const walls = (kind: string, { east, south }: Walls): SVGElement =>
  path(kind, each(east, "m.5-.5v1") + each(south, "m-.5 .5h1"));

/** The printed robots have their colours, and the others take turns with the same. */
export function colour(name: string | null): string {
  if (name === null) return "any";
  return `colour-${String("RGBYS".includes(name) ? "RGBYS".indexOf(name) : (name.charCodeAt(0) + 1) % 6)}`;
}

function frame(svg: SVGSVGElement, { rows, cols, solid }: Grid, margin: number): void {
  const [width, height] = [String(cols), String(rows)];
  const count = (length: number): number[] => Array.from({ length }, (_, index) => index + 1);
  const across = each(
    count(rows).map((row) => [row, 1]),
    `m-.5 .5h${width}`,
  );
  const down = each(
    count(cols).map((col) => [1, col]),
    `m.5-.5v${height}`,
  );
  svg.setAttribute(
    "viewBox",
    [0.4 - margin, 0.4 - margin, cols + 0.2 + margin, rows + 0.2 + margin].join(" "),
  );
  const outline = `M.5 .5h${width}v${height}H.5z`;
  svg.replaceChildren(path("floor", outline), path("grid", across + down));
  svg.append(path("solid", each(solid, "m-.5-.5h1v1h-1z")), path("wall", outline));
  if (margin > 0) {
    svg.append(...count(rows).map((row) => at([row, 0.15], "number", text(String(row)))));
    svg.append(...count(cols).map((col) => at([0.15, col], "number", text(String(col)))));
  }
}

export function drawBoard(svg: SVGSVGElement, board: Board, margin: number): void {
  frame(svg, board, margin);
  for (const { name, shape, title, cell } of board.targets) {
    const parts = [
      node("title", {}, title),
      path("", SHAPES[shape] ?? DIAMOND),
      text(name?.toLowerCase() ?? ""),
    ];
    svg.append(at(cell, `target ${colour(name)}`, ...parts));
  }
  for (const { name, lean, cell } of board.barriers) {
    const bar = path("", lean === "/" ? "M-.38 .38 .38-.38" : "M-.38-.38 .38 .38");
    svg.append(at(cell, `barrier ${colour(name)}`, bar, node("circle", { r: 0.2 }), text(name)));
  }
  svg.append(walls("wall", board));
}

export function drawGame(svg: SVGSVGElement, view: View, chosen: string, map: ReachMap): void {
  drawBoard(svg, view.board, Math.max(view.board.rows, view.board.cols) <= 40 ? 0.55 : 0);
  for (const { cell, label } of map) {
    svg.append(at(cell, "reach", path("", "M-.42-.42h.84v.84h-.84z"), text(label)));
  }
  svg.append(...view.trails.map(({ name, cells }) => path(`trail ${colour(name)}`, line(cells))));
  for (const { name, cell } of view.goals) {
    const label = at(
      [-0.38, -0.38],
      "tag",
      node("circle", { r: 0.19 }),
      text(name?.toLowerCase() ?? "?"),
    );
    svg.append(at(cell, `goal ${colour(name)}`, path("", "M-.41-.41h.82v.82h-.82z"), label));
  }
  for (const { name, cell } of view.robots) {
    const rings = (name === chosen ? [0.45, 0.34] : [0.34]).map((r) =>
      node("circle", { r, class: r > 0.4 ? "ring" : "" }),
    );
    const robot = at(cell, `robot ${colour(name)}`, ...rings, text(name));
    robot.dataset["name"] = name;
    svg.append(robot);
  }
  const last = view.trails.at(-1);
  if (
    last &&
    !matchMedia("(prefers-reduced-motion)").matches &&
    svg.dataset["moves"] === String(view.trails.length - 1)
  ) {
    const frames = last.cells.map(([row, col]) => ({
      transform: `translate(${[col, row].join("px, ")}px)`,
    }));
    svg
      .querySelector(`[data-name="${last.name}"]`)
      ?.animate(frames, { duration: 220, easing: "ease-out" });
  }
  svg.dataset["moves"] = String(view.trails.length);
}

export function drawMaze(svg: SVGSVGElement, maze: MazeView): void {
  frame(svg, maze, 0);
  svg.append(walls("adobe", maze.adobe), walls("brick", maze.brick), walls("mortar", maze.brick));
  const middles = maze.broken.map(([a, b]): Cell => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
  svg.append(walls("wall", maze.carbon), path("route", line(maze.path)));
  svg.append(path("breach", each(middles, "m-.18-.18 .36 .36m0-.36-.36 .36")));
  const mark = (cell: Cell, label: string): SVGElement =>
    at(
      cell,
      `robot ${label === "S" ? "colour-1" : "any"}`,
      node("circle", { r: 0.38 }),
      text(label),
    );
  svg.append(...maze.ends.map((end) => mark(end, "E")), mark(maze.start, "S"));
}

/** Where a pointer is, in rows and columns that need not be whole. */
export function pointed(svg: SVGSVGElement, event: MouseEvent): Cell {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    svg.getScreenCTM()?.inverse(),
  );
  return [point.y, point.x];
}

export function nearest([row, col]: Cell, { rows, cols }: Grid): Cell {
  const within = (value: number, most: number): number =>
    Math.min(Math.max(Math.round(value), 1), most);
  return [within(row, rows), within(col, cols)];
}
