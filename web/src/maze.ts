// A maze, whose path follows the two ends and the two costs.

import { anySeed, attempt, counted, element, input, on, part, setLink } from "./dom.js";
import { drawMaze, nearest, pointed } from "./draw.js";
import { ask } from "./engine.js";
import type { MazeView, Trip } from "./engine.js";

export class Maze {
  trip: Trip = {
    text: ask("newMaze", { rows: 16, cols: 16, seed: 1 }),
    brick: "5",
    adobe: "2",
    start: null,
    end: null,
  };
  private view: MazeView = ask("route", this.trip);
  private readonly svg: SVGSVGElement = element("maze", SVGSVGElement);

  constructor() {
    this.svg.addEventListener("click", (event) => {
      const end = input("click-start").checked ? "start" : "end";
      attempt(() => this.change({ [end]: nearest(pointed(this.svg, event), this.view) }));
      input(end === "start" ? "click-end" : "click-start").checked = true;
    });
    for (const wall of ["brick", "adobe"] as const) {
      on(`${wall}-slider`, "input", () => this.change({ [wall]: input(`${wall}-slider`).value }));
      on(wall, "change", () => this.change({ [wall]: input(wall).value }));
    }
    on("new-maze", "click", () => {
      const [rows, cols] = [
        input("maze-rows").valueAsNumber || 1,
        input("maze-cols").valueAsNumber || 1,
      ];
      this.change({
        text: ask("newMaze", { rows, cols, seed: anySeed() }),
        start: null,
        end: null,
      });
    });
  }

  /** Throws, and changes nothing, if the maze or the query is bad. */
  change(changes: Partial<Trip>): void {
    const trip = { ...this.trip, ...changes };
    [this.view, this.trip] = [ask("route", trip), trip];
    const { cost, path, broken, message } = this.view;
    drawMaze(this.svg, this.view);
    part("maze-status").textContent =
      cost === null
        ? `There is no path${message === null ? "" : `: ${message}`}.`
        : `The lowest cost is ${cost}: ${counted(path.length - 1, "step")}, and ${counted(broken.length, "wall")} broken.`;
    for (const wall of ["brick", "adobe"] as const) {
      input(wall).value = input(`${wall}-slider`).value = trip[wall];
    }
    const { text, brick, adobe, start, end } = trip;
    setLink({ maze: text, brick, adobe, start: start?.join() ?? "", end: end?.join() ?? "" });
  }
}
