// The window on a board or a maze: zooming, and a cursor for the keyboard. It keeps its size at any zoom.

import { attempt, element, on, part } from "./dom.js";
import { drawCursor, nearest } from "./draw.js";
import type { Grid } from "./draw.js";
import type { Cell } from "./engine.js";

export const ARROWS: Record<string, { way: string; step: Cell }> = {
  ArrowUp: { way: "N", step: [-1, 0] },
  ArrowDown: { way: "S", step: [1, 0] },
  ArrowRight: { way: "E", step: [0, 1] },
  ArrowLeft: { way: "W", step: [0, -1] },
};
/** At the closest, the window shows about this many cells across. */
const LEAST_CELLS = 8;

export class BoardWindow {
  readonly svg: SVGSVGElement;
  readonly frame: HTMLElement;
  private zoom = 1;
  private cursor: Cell = [1, 1];
  private walls = "";

  constructor(
    id: string,
    private readonly grid: () => Grid,
  ) {
    this.svg = element(id, SVGSVGElement);
    this.frame = part(`${id}-window`);
    on(`${id}-closer`, "click", () => this.zoomTo(this.zoom * 2));
    on(`${id}-further`, "click", () => this.zoomTo(this.zoom / 2));
  }

  /** While `isOn`, the arrows move the cursor, and Enter acts on its cell. So does Shift with an arrow. */
  offerCursor(isOn: () => boolean, act: (cell: Cell, way: string | null) => void): void {
    this.frame.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!isOn() || (arrow === undefined && event.key !== "Enter")) return;
      event.preventDefault();
      const [rows, cols] = arrow && !event.shiftKey ? arrow.step : [0, 0];
      this.cursor = nearest([this.cursor[0] + rows, this.cursor[1] + cols], this.grid());
      if (!arrow || event.shiftKey) attempt(() => act(this.cursor, arrow?.way ?? null));
      drawCursor(this.svg, this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  /** Whether a point lies on the board. */
  contains([row, col]: Cell): boolean {
    const { rows, cols } = this.grid();
    return row >= 0.5 && col >= 0.5 && row <= rows + 0.5 && col <= cols + 0.5;
  }

  /** Takes the shape of a board. Other `walls` make it a new board, which is shown whole, unless it `isEdited`. */
  fit(walls: string, isEdited = false): void {
    const { width, height } = this.svg.viewBox.baseVal;
    this.frame.style.setProperty("--shape", String(width / height));
    this.zoomTo(isEdited || walls === this.walls ? this.zoom : 1);
    this.walls = walls;
  }

  centreOn([row, col]: Cell): void {
    const point = new DOMPoint(col, row).matrixTransform(this.svg.getScreenCTM() ?? undefined);
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    this.frame.scrollBy(point.x - x - width / 2, point.y - y - height / 2);
    this.cursor = [row, col];
  }

  private zoomTo(wanted: number): void {
    const { rows, cols } = this.grid();
    const zoom = Math.max(1, Math.min(wanted, Math.max(rows, cols) / LEAST_CELLS));
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const factor = zoom / this.zoom;
    this.zoom = zoom;
    this.frame.style.setProperty("--zoom", String(zoom));
    this.frame.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  }
}
