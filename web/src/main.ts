// Starts the engine, and joins the two pages to the link, to files and to the clipboard.

import start from "../build/engine.js";
import moduleBytes from "../build/engine_bg.wasm";
import { listen } from "./controls.js";
import { anySeed, attempt, element, input, on, part, save } from "./dom.js";
import { ask, open } from "./engine.js";
import type { Cell } from "./engine.js";
import { Game } from "./game.js";
import { Maze } from "./maze.js";
import { Search } from "./search.js";
import { offerBoards } from "./setup.js";

const TABS = ["play", "setup", "maze"] as const;

async function main(): Promise<void> {
  const module = await WebAssembly.compile(moduleBytes);
  await start({ module_or_path: module });
  const deal = {
    text: ask("deal", { seed: anySeed() }),
    moves: [],
    mustTurn: false,
    barriers: false,
  };
  const [game, maze] = [new Game(deal, new Search(module)), new Maze()];
  const isMaze = (): boolean => part("puzzle-page").hidden === true;

  const showTab = (tab: (typeof TABS)[number]): void => {
    for (const other of TABS) part(`tab-${other}`).ariaPressed = String(other === tab);
    [part("puzzle-page").hidden, part("maze-page").hidden] = [tab === "maze", tab !== "maze"];
    [part("play").hidden, part("setup").hidden] = [tab !== "play", tab !== "setup"];
  };
  const openFile = (bytes: Uint8Array): void => {
    const { kind, text } = open(bytes);
    if (kind === "maze") maze.change({ text, start: null, end: null });
    else game.change({ text, moves: [], mustTurn: false, barriers: false });
    showTab(kind === "maze" ? "maze" : "play");
  };
  const openText = (text: string): void => openFile(new TextEncoder().encode(text));
  const openBlob = async (file: File | undefined): Promise<void> => {
    if (file) openFile(new Uint8Array(await file.arrayBuffer()));
  };
  const followLink = (hash: string): void => {
    const link = new URLSearchParams(hash.slice(1));
    const cell = (name: string): Cell | null =>
      (link.get(name)?.split(",").map(Number) as Cell | undefined) ?? null;
    const [puzzle, walls] = [link.get("puzzle"), link.get("maze")];
    if (walls !== null) {
      const [brick, adobe] = [link.get("brick") ?? "5", link.get("adobe") ?? "2"];
      maze.change({ text: walls, brick, adobe, start: cell("start"), end: cell("end") });
    } else if (puzzle !== null) {
      const moves = link.get("moves")?.split(" ") ?? [];
      game.change({
        text: puzzle,
        moves,
        mustTurn: link.has("turn"),
        barriers: link.has("barriers"),
      });
    }
    showTab(walls === null ? "play" : "maze");
  };

  listen(game);
  offerBoards(game);
  for (const tab of TABS) {
    on(`tab-${tab}`, "click", () => {
      showTab(tab);
      if (tab === "maze") maze.change({});
      else game.show();
    });
  }
  on("open-text", "click", () => openText(element("pasted", HTMLTextAreaElement).value));
  on("open-file", "change", () => openBlob(input("open-file").files?.[0]));
  on("save-text", "click", () => {
    save(isMaze() ? "maze.txt" : "puzzle.txt", isMaze() ? maze.trip.text : game.view.file);
  });
  on("save-picture", "click", () => {
    save(
      isMaze() ? "maze.svg" : "puzzle.svg",
      isMaze() ? ask("mazePicture", maze.trip) : ask("picture", game.position),
    );
  });
  on("copy-link", "click", () => navigator.clipboard.writeText(location.href));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    attempt(() => openBlob(event.dataTransfer?.files[0]));
  });
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.matches("input, textarea")) return;
    attempt(() => openText(event.clipboardData?.getData("text") ?? ""));
  });
  addEventListener("hashchange", () => {
    attempt(() => followLink(location.hash));
  });

  const { hash } = location;
  game.change({});
  attempt(() => followLink(hash));
  document.body.classList.add("ready");
}

attempt(main);
