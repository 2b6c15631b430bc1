// A maze, whose path follows the two ends and the two costs.

import { anySeed, attempt, counted, input, on, part, side } from "./dom.js";
import { drawMaze, nearest } from "./draw.js";
import { ask } from "./engine.js";
import type { Cell, Trip } from "./engine.js";
import { listenToGestures } from "./gestures.js";
import type { Cause, Store } from "./store.js";
import { BoardWindow } from "./window.js";

const WALLS = ["brick", "adobe"] as const;

function show({ maze, doc }: Store, window: BoardWindow): void {
  const { cost, path, broken, hasSolidEnd, refusal } = maze;
  drawMaze(window.svg, maze);
  window.fit(JSON.stringify([maze.rows, maze.cols, maze.carbon, maze.brick, maze.adobe]));
  const { reading } = doc.trip;
  part("maze-reading").textContent = reading === undefined ? "" : `The file was ${reading}.`;
  const answer =
    cost === null
      ? `There is no path${hasSolidEnd ? ": the start or the end is on a solid square" : ""}.`
      : `The lowest cost is ${cost}: ${counted(path.length - 1, "step")}, and ${counted(broken.length, "wall")} broken.`;
  part("maze-status").textContent =
    refusal === null ? answer : `Click the start and the end, since ${refusal}.`;
  for (const wall of WALLS) input(wall).value = input(`${wall}-slider`).value = doc.trip[wall];
}

export function offerMaze(store: Store): void {
  const window = new BoardWindow("maze", () => store.maze);
  const change = (changes: Partial<Trip>, cause: Cause = "action"): void => {
    store.change({ trip: { ...store.doc.trip, ...changes } }, cause);
  };
  const mark = (cell: Cell): void => {
    const end = input("click-start").checked ? "start" : "end";
    change(ask("mark", { trip: store.doc.trip, end, cell }));
    input(end === "start" ? "click-end" : "click-start").checked = true;
  };
  listenToGestures(window, { tap: (point) => attempt(() => mark(nearest(point, store.maze))) });
  window.offerCursor(() => true, mark);
  for (const wall of WALLS) {
    const slider = `${wall}-slider`;
    on(slider, "input", () => change({ [wall]: input(slider).value }, "draft"));
    on(slider, "change", () => change({ [wall]: input(slider).value }));
    // The field shows the document, so it changes only once that has.
    on(wall, "change", () => {
      const typed = input(wall).value.trim();
      input(wall).value = store.doc.trip[wall];
      change({ [wall]: ask("cost", { typed }) });
    });
  }
  on("find-start", "click", () => window.centreOn(store.maze.start ?? [1, 1]));
  on("find-end", "click", () => {
    window.centreOn(store.maze.path.at(-1) ?? store.maze.ends[0] ?? [1, 1]);
  });
  on("new-maze", "click", () => {
    const fields = { rows: side("maze-rows"), cols: side("maze-cols"), seed: anySeed() };
    const { brick, adobe } = store.doc.trip;
    store.change({ trip: { text: ask("new_maze", fields), brick, adobe } });
    part("maze-window").scrollIntoView({ block: "nearest" });
  });
  store.listen((before) => {
    if (before.trip !== store.doc.trip) show(store, window);
  });
  show(store, window);
}
