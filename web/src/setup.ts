// New boards: from the printed tiles, dealt at random, or empty.

import { anySeed, input, newButton, on, part } from "./dom.js";
import { drawBoard } from "./draw.js";
import { ask } from "./engine.js";
import type { Game } from "./game.js";

const QUARTERS: string[] = ["Upper left", "Upper right", "Lower right", "Lower left"];

export function offerBoards(game: Game): void {
  let quarter = 0;
  const digits = (): string[] => (game.view.tiles ?? "0123").split("");
  const tiles = ask("tiles", {}).map(({ digit, name, board }) => {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const tile = newButton(name, false, () => {
      game.edit({ kind: "tiles", digits: digits().with(quarter, digit).join("") });
    });
    drawBoard(picture, board, 0);
    tile.prepend(picture);
    part("tiles").append(tile);
    return { digit, tile, picture };
  });
  game.onChange = (): void => {
    const choice = (name: string, index: number): HTMLElement =>
      newButton(name, index === quarter, () => {
        quarter = index;
        game.onChange();
      });
    part("quarters").replaceChildren(...QUARTERS.map(choice));
    for (const { digit, tile, picture } of tiles) {
      tile.ariaPressed = String(game.view.tiles?.[quarter] === digit);
      picture.style.rotate = `${String(90 * quarter)}deg`;
    }
  };

  on("deal", "click", () => {
    game.change({ text: ask("deal", { seed: anySeed() }), moves: [] });
  });
  on("blank", "click", () => {
    const [rows, cols] = [input("rows").valueAsNumber || 1, input("cols").valueAsNumber || 1];
    game.change({ text: ask("blank", { rows, cols }), moves: [] });
    input("tool-wall").checked = true;
  });
}
