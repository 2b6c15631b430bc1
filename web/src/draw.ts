// Boards and mazes as SVG. A cell is one unit wide, and the cell in row 1, column 1 is centred on (1, 1).

import { ask } from "./engine.js";
import type { Board, Cell, Label, MazeView, Trail, View, Walls } from "./engine.js";

export type Grid = Pick<Board, "rows" | "cols" | "solid">;

/** What is drawn on a board besides the document. */
export interface Aids {
  chosen: string;
  map: Label[];
  hint: Trail | undefined;
}

const SHAPES: Record<string, string> = {
  circle: "M-.3 0a.3 .3 0 1 0 .6 0a.3 .3 0 1 0 -.6 0",
  triangle: "M0-.43 .39 .24H-.39z",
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
const translation = ([row, col]: Cell): string => `translate(${[col, row].join(" ")})`;
const at = (cell: Cell, kind: string, ...children: Node[]): SVGElement =>
  node("g", { class: kind, transform: translation(cell) }, ...children);
const each = (cells: Cell[], steps: string): string =>
  cells.map(([row, col]) => `M${[col, row].join(" ")}${steps}`).join("");
const line = (cells: Cell[]): string =>
  cells.map(([row, col], index) => `${index ? "L" : "M"}${[col, row].join(" ")}`).join("");
const walls = (kind: string, { east, south }: Walls): SVGElement =>
  path(kind, each(east, "m.5-.5v1") + each(south, "m-.5 .5h1"));

let colours: Partial<Record<string, string>> | undefined;

/** Gives an element its robot's colour, which is the same as in a saved picture. */
export function paint<T extends SVGElement | HTMLElement>(made: T, name: string | null): T {
  colours ??= ask("colours", {});
  made.style.setProperty("--own", colours[name ?? ""] ?? "var(--ink)");
  return made;
}

/** A ring that shows where a cell is on a board too large to see it. */
function beacon({ rows, cols }: Grid): SVGElement[] {
  const r = Math.max(rows, cols) / 40;
  return r > 1 ? [node("circle", { class: "beacon", r })] : [];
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
    svg.append(paint(at(cell, `target ${shape}`, ...parts), name));
  }
  for (const { name, lean, cell } of board.barriers) {
    const bar = path("", lean === "/" ? "M-.38 .38 .38-.38" : "M-.38-.38 .38 .38");
    svg.append(paint(at(cell, "barrier", bar, node("circle", { r: 0.2 }), text(name)), name));
  }
  svg.append(walls("wall", board.walls), node("g", { class: "pieces" }));
}

export function drawPieces(svg: SVGSVGElement, view: View, { chosen, map, hint }: Aids): void {
  const square = "M-.42-.42h.84v.84h-.84z";
  const pieces = svg.querySelector(".pieces");
  const robots = [...svg.querySelectorAll<SVGElement>("[data-name]")];
  const taken = new Set([...view.goals, ...view.robots].map(({ cell }) => cell.join()));
  const isCovered = ({ cell }: Label): boolean => taken.has(cell.join());
  pieces?.replaceChildren();
  for (const { cell, label } of map.filter((it) => !isCovered(it)))
    pieces?.append(at(cell, "reach", path("", square), text(label)));
  for (const { name, cells } of view.trails)
    pieces?.append(paint(path("trail", line(cells)), name));
  for (const { name, cell } of view.goals) {
    const parts = [
      ...beacon(view.board),
      path("", "M-.36-.36h.72v.72h-.72z"),
      text(name?.toLowerCase() ?? "?"),
    ];
    pieces?.append(paint(at(cell, "goal", ...parts), name));
  }
  if (hint) pieces?.append(paint(path("hint", arrow(hint.cells)), hint.name));
  for (const { name, cell } of view.robots) {
    const ring = name === chosen ? [node("circle", { r: 0.45, class: "ring" })] : [];
    const parts = [...beacon(view.board), ...ring, node("circle", { r: 0.34 }), text(name)];
    // A robot keeps its element, and so goes on sliding through a redraw.
    const robot =
      robots.find((it) => it.dataset["name"] === name) ?? paint(at(cell, "robot"), name);
    robot.dataset["name"] = name;
    robot.replaceChildren(...parts);
    pieces?.append(robot);
    if (robot.getAttribute("transform") !== translation(cell)) {
      for (const animation of robot.getAnimations()) animation.cancel();
      robot.setAttribute("transform", translation(cell));
    }
  }
  // Where a goal or a robot covers a cell, its number is a badge in the corner.
  for (const { cell, label } of map.filter(isCovered)) {
    const corner: Cell = [cell[0] - 0.27, cell[1] + 0.27];
    pieces?.append(at(corner, "reach badge", node("circle", { r: 0.26 }), text(label)));
  }
}

function arrow(cells: Cell[]): string {
  const [from = [0, 0], to = [0, 0]] = cells.slice(-2);
  const down = Math.sign(to[0] - from[0]) * 0.3;
  const right = Math.sign(to[1] - from[1]) * 0.3;
  const barb = (turn: number): Cell => [to[0] - down + turn * right, to[1] - right + turn * down];
  return line(cells) + line([barb(1), to, barb(-1)]);
}

/** Shows a robot on its way, for longer the further it goes. */
export function slide(svg: SVGSVGElement, { name, cells }: Trail): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = cells.map(([row, col]) => ({
    transform: `translate(${[col, row].join("px, ")}px)`,
  }));
  const [first = [0, 0], last = first] = [cells[0], cells.at(-1)];
  const duration = Math.min(200 + 25 * Math.hypot(last[0] - first[0], last[1] - first[1]), 700);
  svg.querySelector(`[data-name="${name}"]`)?.animate(frames, { duration, easing: "ease-out" });
}

export function drawCursor(svg: SVGSVGElement, cell: Cell): SVGElement {
  svg.querySelector(".cursor")?.remove();
  return svg.appendChild(at(cell, "cursor", path("", "M-.5-.5h1v1h-1z")));
}

export function drawMaze(svg: SVGSVGElement, maze: MazeView): void {
  frame(svg, maze, 0);
  svg.append(walls("adobe", maze.adobe), walls("brick", maze.brick), walls("mortar", maze.brick));
  const middles = maze.broken.map(([a, b]): Cell => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
  svg.append(walls("wall", maze.carbon), path("route", line(maze.path)));
  svg.append(path("breach", each(middles, "m-.18-.18 .36 .36m0-.36-.36 .36")));
  const mark = (cell: Cell, label: string): SVGElement =>
    paint(
      at(cell, "robot", ...beacon(maze), node("circle", { r: 0.38 }), text(label)),
      label === "S" ? "G" : "R",
    );
  svg.append(...maze.ends.map((end) => mark(end, "E")));
  if (maze.start) svg.append(mark(maze.start, "S"));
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
