// The buttons that set a board up: its robots, its printed tiles, or an empty one.

import { input, newButton, on, part, side } from "./dom.js";
import { drawBoard } from "./draw.js";
import { ask } from "./engine.js";
import type { Cell } from "./engine.js";
import type { Game } from "./game.js";

const QUARTERS: string[] = ["Upper left", "Upper right", "Lower right", "Lower left"];
const NAMES: string[] = "RGBYSACDEFHIJKLMNOPQTUVWXZ".split("");

function addRobot(game: Game): void {
  const { robots, board } = game.store.view;
  const name = NAMES.find((name) => robots.every((robot) => robot.name !== name));
  const pieces = [...robots, ...board.barriers].map(({ cell }) => cell);
  const taken = new Set([...pieces, ...board.solid].map((cell) => cell.join()));
  const cells = Array.from({ length: board.rows * board.cols }, (_, index): Cell => [
    Math.floor(index / board.cols) + 1,
    (index % board.cols) + 1,
  ]);
  const cell = cells.find((cell) => !taken.has(cell.join()));
  if (name === undefined || cell === undefined) {
    throw new Error("there is no room for another robot");
  }
  game.edit({ kind: "robot", name, cell });
  game.choose(name);
}

/** Lays a tile, and says what else that has changed. */
function layTile(game: Game, quarter: number, digit: string): void {
  const before = game.store.view;
  game.edit({ kind: "tile", quarter, digit });
  const { robots, goals, board } = game.store.view;
  if (before.tiles === null) {
    game.add("This is a new board of printed tiles, with new robots.");
    return;
  }
  for (const { name, cell } of robots) {
    const old = before.robots.find((robot) => robot.name === name);
    if (old?.cell.join() !== cell.join()) game.add(`Robot ${name} has stepped off a barrier.`);
  }
  if (JSON.stringify(goals) !== JSON.stringify(before.goals)) game.add("The goal has changed.");
  if (before.board.barriers.length === 0 && board.barriers.length > 0) {
    game.add("The barriers are on.");
  }
}

export function offerBoards(game: Game): void {
  const showBoard = (): void => part("board-window").scrollIntoView({ block: "nearest" });
  let quarter = 0;
  const tiles = ask("tiles", {}).map(({ digit, name, board }) => {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const tile = newButton(name, () => {
      layTile(game, quarter, digit);
      showBoard();
    });
    drawBoard(picture, board, 0);
    tile.prepend(picture);
    part("tiles").append(tile);
    return { digit, tile, picture };
  });
  const quarters = QUARTERS.map((name, index) =>
    newButton(name, () => {
      quarter = index;
      show();
    }),
  );
  const show = (): void => {
    quarters.forEach((button, index) => {
      button.ariaPressed = String(index === quarter);
    });
    for (const { digit, tile, picture } of tiles) {
      tile.ariaPressed = String(game.store.view.tiles?.[quarter] === digit);
      picture.style.rotate = `${String(90 * quarter)}deg`;
    }
  };
  part("quarters").append(...quarters);
  game.store.listen(show);
  show();

  on("add-robot", "click", () => addRobot(game));
  on("remove-robot", "click", () => game.edit({ kind: "removeRobot", name: game.chosen }));
  on("blank", "click", () => {
    game.revise({ text: ask("blank", { rows: side("rows"), cols: side("cols") }), moves: [] });
    input("tool-wall").checked = true;
    showBoard();
  });
}
