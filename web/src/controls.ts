// The mouse, touch and keys on a board: playing, and the tools that set it up.

import { attempt, on } from "./dom.js";
import { nearest } from "./draw.js";
import type { Cell } from "./engine.js";
import type { Game } from "./game.js";
import { distance, listenToGestures } from "./gestures.js";
import { ARROWS } from "./window.js";

/** A swipe from this near a robot's middle, in cells, is meant for that robot. */
const NEAR = 0.8;

function way([fromRow, fromCol]: Cell, [row, col]: Cell): string {
  if (Math.abs(row - fromRow) > Math.abs(col - fromCol)) return row < fromRow ? "N" : "S";
  return col < fromCol ? "W" : "E";
}

function tool(game: Game): string {
  if (game.store.doc.tab !== "setup") return "play";
  return document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "robot";
}

function cellOf(game: Game, robot: string): Cell | undefined {
  return game.store.view.robots.find(({ name }) => name === robot)?.cell;
}

/** Uses the chosen tool of the Set up tab on a cell, and for a wall on one of its sides. */
function useTool(game: Game, cell: Cell, side: string | null): void {
  const { chosen } = game;
  const name = tool(game);
  if (name === "wall" && side === null) throw new Error("Shift and an arrow switch a wall");
  else if (name === "wall" && side !== null) game.edit({ kind: "wall", cell, side });
  else if (name === "goal") game.edit({ kind: "goal", name: chosen || null, cell });
  else if (name === "any") game.edit({ kind: "goal", name: null, cell });
  else if (chosen !== "") game.edit({ kind: "robot", name: chosen, cell });
}

function listenToPointer(game: Game): void {
  const { svg } = game.window;
  const robotNear = (point: Cell): string | undefined =>
    game.store.view.robots
      .filter(({ cell }) => distance(cell, point) < (tool(game) === "play" ? NEAR : 0.5))
      .toSorted((one, other) => distance(one.cell, point) - distance(other.cell, point))[0]?.name;
  const cellAt = (point: Cell): Cell => nearest(point, game.store.view.board);
  const robotOn = (cell: Cell): string | undefined =>
    game.store.view.robots.find((robot) => distance(robot.cell, cell) === 0)?.name;
  let held: string | undefined;

  listenToGestures(game.window, {
    grab(point) {
      held = ["play", "robot"].includes(tool(game)) ? robotNear(point) : undefined;
      return held !== undefined;
    },
    drag([row, col]) {
      if (held !== undefined && held !== game.chosen) game.choose(held);
      if (tool(game) !== "robot") return;
      svg
        .querySelector(`[data-name="${game.chosen}"]`)
        ?.setAttribute("transform", `translate(${[col, row].join(" ")})`);
    },
    drop(from, to) {
      // This puts back a robot that was dragged.
      game.choose(game.chosen);
      if (to === undefined) return;
      attempt(() => {
        if (tool(game) === "play") game.play(way(from, to));
        else if (game.window.contains(to)) useTool(game, cellAt(to), null);
      });
    },
    tap(point) {
      const [cell, from] = [cellAt(point), cellOf(game, game.chosen)];
      const isInLine = from !== undefined && (from[0] === cell[0]) !== (from[1] === cell[1]);
      const isPlaying = tool(game) === "play";
      // A free cell in line is where the robot is to go, however near another robot it is.
      const beside = isPlaying && !isInLine ? held : undefined;
      const picked = (isPlaying || tool(game) === "robot" ? robotOn(cell) : undefined) ?? beside;
      attempt(() => {
        if (picked !== undefined) game.choose(picked);
        else if (!isPlaying) useTool(game, cell, way(cell, point));
        else if (isInLine) game.play(way(from, cell));
      });
    },
  });
}

function listenToKeys(game: Game): void {
  const { store } = game;
  game.window.offerCursor(
    () => store.doc.tab === "setup",
    (cell, side) => useTool(game, cell, side),
  );
  const actionOf = (key: string): (() => void) | undefined => {
    const arrow = ARROWS[key];
    const name = key.toUpperCase();
    if (key === "Backspace") return () => store.undo();
    if (store.doc.tab === "maze") return undefined;
    if (cellOf(game, name)) return () => game.choose(name);
    if (store.doc.tab === "setup") return undefined;
    if (key === ".") return () => game.next();
    return arrow && ((): void => game.play(arrow.way));
  };
  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("textarea, input:not([type=checkbox], [type=radio])");
    const action = actionOf(event.key);
    if (action === undefined || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    attempt(action);
  });
}

export function listen(game: Game): void {
  listenToPointer(game);
  listenToKeys(game);
  for (const { way } of Object.values(ARROWS)) on(`go-${way}`, "click", () => game.play(way));
  on("find-robot", "click", () => game.window.centreOn(cellOf(game, game.chosen) ?? [1, 1]));
  on("find-goal", "click", () => game.window.centreOn(game.store.view.goals[0]?.cell ?? [1, 1]));
}
