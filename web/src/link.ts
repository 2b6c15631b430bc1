// The document as the part of a link after `#`. `docs/game.md` lists its fields.

import { ask } from "./engine.js";
import type { Cell, Position, Trip } from "./engine.js";
import { TABS, usualTrip } from "./store.js";
import type { Doc } from "./store.js";

/** Browsers take about twice this. */
const MOST_CHARACTERS = 1_000_000;

export interface Linked {
  changes: Partial<Doc>;
  /** Why some of it was left out. */
  fault: string | null;
}

export const isLink = (text: string): boolean => /^\S*#(n|puzzle|maze)=.*$/.test(text.trim());

/** `null` if the document is too large for a link. */
export function linkOf({ tab, position, trip }: Doc): string | null {
  const game = ask("game_id", { position });
  const usual = usualTrip();
  const fields: Record<string, string | false | undefined> = {
    tab: tab !== "play" && tab,
    puzzle: game?.id,
    barriers: game?.barriers && "1",
    board: !game && ask("pack", { document: { kind: "puzzle", text: position.text } }),
    turn: position.mustTurn && "1",
    moves: position.moves.join(" "),
    brick: trip.brick !== usual.brick && trip.brick,
    adobe: trip.adobe !== usual.adobe && trip.adobe,
    walls: trip.text !== usual.text && ask("pack", { document: { kind: "maze", text: trip.text } }),
  };
  const link = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) link.set(name, value);
  const text = link.toString();
  return text.length > MOST_CHARACTERS ? null : `#n=${String(text.length)}&${text}`;
}

/** A chat program may leave punctuation at a link's end, and swap its spaces and plus signs. */
function fieldsOf(url: string): URLSearchParams {
  const punctuation = /([\s.,;:!?)\]}>"']|%(2[29]|3E|5D))+$/i;
  const link = new URLSearchParams(url.slice(url.indexOf("#") + 1).replace(punctuation, ""));
  const puzzle = link.get("puzzle") ?? "";
  if (/^[\da-f]{4}([ +][\da-f]+){3}$/i.test(puzzle))
    link.set("puzzle", puzzle.replaceAll(" ", "+"));
  else if (puzzle.includes("+goal")) link.set("puzzle", puzzle.replaceAll("+", " "));
  return link;
}

export function readLink(url: string): Linked {
  const link = fieldsOf(url);
  const length = link.get("n");
  link.delete("n");
  if (length !== null && link.toString().length < Number(length)) {
    throw new Error("this link is cut short; ask for the whole of it");
  }
  const puzzle = link.get("puzzle") ?? unpacked(link.get("board"));
  // A link without its length is of an earlier version, and has only the puzzle or only the maze.
  const maze =
    link.get("maze") ?? unpacked(link.get("walls")) ?? (length === null ? null : usualTrip().text);
  if (puzzle === null && maze === null) throw new Error("this link has no puzzle and no maze");
  const tab = TABS.find((tab) => tab === link.get("tab")) ?? (link.has("maze") ? "maze" : "play");
  const trip = maze === null ? {} : { trip: tripOf(maze, link) };
  if (puzzle === null) return { changes: { tab, ...trip }, fault: null };
  const { position, fault } = positionOf(puzzle, link);
  return { changes: { tab, position, ...trip }, fault };
}

/** The moves are kept as far as they are legal. */
export function positionOf(
  text: string,
  link: URLSearchParams,
): { position: Position; fault: string | null } {
  const moves = link.get("moves")?.split(/[ +]/).filter(Boolean) ?? [];
  let start: Position = { text, moves: [], mustTurn: link.has("turn") };
  if (link.has("barriers")) {
    start = ask("edit", { position: start, edit: { kind: "barriers", on: true } });
  }
  const position = ask("settle", { position: { ...start, moves } });
  const legal = position.moves.length;
  const fault = `move ${String(legal + 1)} (${moves[legal] ?? ""}) cannot be played, so it and those after it are left out`;
  return { position, fault: legal < moves.length ? fault : null };
}

export function tripOf(text: string, link: URLSearchParams): Trip {
  const { brick, adobe } = usualTrip();
  let trip: Trip = { text, brick: link.get("brick") ?? brick, adobe: link.get("adobe") ?? adobe };
  for (const end of ["start", "end"] as const) {
    const cell = /^(\d{1,6}),(\d{1,6})$/.exec(link.get(end) ?? "")?.slice(1);
    if (cell) trip = ask("mark", { trip, end, cell: cell.map(Number) as Cell });
    else if (link.has(end)) throw new Error(`the ${end} in this link is no cell`);
  }
  return trip;
}

function unpacked(packed: string | null): string | null {
  return packed === null ? null : ask("unpack", { packed }).text;
}
