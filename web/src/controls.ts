// The mouse, touch and keys on a board: playing, and the tools that set it up.

import { attempt, on, part } from "./dom.js";
import { nearest, pointed } from "./draw.js";
import type { Cell } from "./engine.js";
import type { Game } from "./game.js";

const ARROWS: Record<string, string> = {
  ArrowUp: "N",
  ArrowDown: "S",
  ArrowRight: "E",
  ArrowLeft: "W",
};

function way([fromRow, fromCol]: Cell, [row, col]: Cell): string {
  if (Math.abs(row - fromRow) > Math.abs(col - fromCol)) return row < fromRow ? "N" : "S";
  return col < fromCol ? "W" : "E";
}

function tool(): string {
  if (part("setup").hidden) return "play";
  return document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "robot";
}

export function listen(game: Game): void {
  const robotOn = (cell: Cell): string | undefined =>
    game.view.robots.find((robot) => robot.cell.join() === cell.join())?.name;
  let held: string | undefined;

  game.svg.addEventListener("pointerdown", (event) => {
    held = robotOn(nearest(pointed(game.svg, event), game.view.board));
    game.svg.setPointerCapture(event.pointerId);
    if (held !== undefined && ["play", "robot"].includes(tool())) game.choose(held);
  });
  game.svg.addEventListener("pointermove", (event) => {
    if (held === undefined || tool() !== "robot") return;
    const [row, col] = pointed(game.svg, event);
    game.svg
      .querySelector(`[data-name="${held}"]`)
      ?.setAttribute("transform", `translate(${[col, row].join(" ")})`);
  });
  game.svg.addEventListener("pointerup", (event) => {
    const point = pointed(game.svg, event);
    const cell = nearest(point, game.view.board);
    const from = game.view.robots.find(({ name }) => name === game.chosen)?.cell;
    const isMove = from !== undefined && from.join() !== cell.join();
    held = undefined;
    game.show();
    attempt(() => {
      if (tool() === "wall") game.edit({ kind: "wall", cell, side: way(cell, point) });
      else if (tool() === "goal") game.edit({ kind: "goal", name: game.chosen || null, cell });
      else if (tool() === "any") game.edit({ kind: "goal", name: null, cell });
      else if (isMove && tool() === "robot") game.edit({ kind: "robot", name: game.chosen, cell });
      else if (isMove) game.play(way(from, point));
    });
  });

  for (const letter of Object.values(ARROWS)) {
    on(`go-${letter}`, "click", () => game.play(letter));
  }
  on("add-robot", "click", () => {
    const { robots, board } = game.view;
    const name = "RGBYSACDEFHIJKLMNOPQTUVWXZ"
      .split("")
      .find((it) => robots.every((robot) => robot.name !== it));
    const cells = Array.from({ length: board.rows * board.cols }, (_, index): Cell => [
      Math.floor(index / board.cols) + 1,
      (index % board.cols) + 1,
    ]);
    const cell = cells.find((it) => robotOn(it) === undefined);
    if (name === undefined || cell === undefined)
      throw new Error("there is no room for another robot");
    game.edit({ kind: "robot", name, cell });
    game.choose(name);
  });
  on("remove-robot", "click", () => game.edit({ kind: "removeRobot", name: game.chosen }));

  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("textarea, input:not([type=checkbox])");
    if (isTyping || part("puzzle-page").hidden || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const [arrow, name] = [ARROWS[event.key], event.key.toUpperCase()];
    const actions: [boolean, () => void][] = [
      [arrow !== undefined, (): void => game.play(arrow ?? "")],
      [event.key === "Backspace", (): void => game.undo()],
      [event.key === ".", (): void => game.next()],
      [game.view.robots.some((robot) => robot.name === name), (): void => game.choose(name)],
    ];
    const action = actions.find(([applies]) => applies)?.[1];
    if (action === undefined) return;
    event.preventDefault();
    attempt(action);
  });
}
