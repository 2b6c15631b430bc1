// Starts the engine, makes the document, and joins the parts of the page to it.

import start from "../build/engine.js";
import moduleBytes from "../build/engine_bg.wasm";
import { keepAddress } from "./address.js";
import { Advice } from "./advice.js";
import { listen } from "./controls.js";
import { anySeed, attempt, enable, on, part } from "./dom.js";
import { ask } from "./engine.js";
import { placeError } from "./errors.js";
import { offerFiles } from "./files.js";
import { Game } from "./game.js";
import { readLink } from "./link.js";
import { offerMaze } from "./maze.js";
import { Search } from "./search.js";
import { offerBoards } from "./setup.js";
import { Store, TABS, usualTrip } from "./store.js";
import type { Doc } from "./store.js";

/** The address's document, or else a new deal. A link that is bad says why, and stays in the address. */
function firstStore(): Store {
  const text = ask("deal", { seed: anySeed(), barriers: false });
  const position = { text, moves: [], mustTurn: false };
  const doc: Doc = { tab: "play", position, trip: usualTrip() };
  let store = new Store(doc);
  attempt(() => {
    if (!location.hash) return;
    const { changes, fault } = readLink(location.hash);
    store = new Store({ ...doc, ...changes });
    if (fault !== null) throw new Error(fault);
  });
  return store;
}

function showTabs({ doc: { tab }, canUndo, canRedo }: Store): void {
  for (const other of TABS) part(`tab-${other}`).ariaPressed = String(other === tab);
  part("puzzle-page").hidden = tab === "maze";
  part("maze-page").hidden = tab !== "maze";
  for (const id of ["play", "how", "solving"]) part(id).hidden = tab !== "play";
  part("setup").hidden = tab !== "setup";
  enable("undo", canUndo);
  enable("redo", canRedo);
}

async function main(): Promise<void> {
  const module = await WebAssembly.compile(moduleBytes);
  await start({ module_or_path: module });
  const store = firstStore();
  store.listen(() => showTabs(store));
  showTabs(store);
  for (const tab of TABS) on(`tab-${tab}`, "click", () => store.change({ tab }));
  on("undo", "click", () => store.undo());
  on("redo", "click", () => store.redo());

  const game = new Game(store);
  new Advice(game, new Search(module));
  listen(game);
  offerBoards(game);
  offerMaze(store);
  offerFiles(store);
  keepAddress(store);
  placeError();
  document.body.classList.add("ready");
}

attempt(main);
