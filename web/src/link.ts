// The document as the part of a link after `#`. `web/README.md` lists its fields.

import { Refusal, ask, open } from "./engine.js";
import type { Cell, Position, Trip } from "./engine.js";
import { TABS, usualTrip } from "./store.js";
import type { Doc } from "./store.js";

/** Browsers take about twice this. */
const MOST_CHARACTERS = 1_000_000;

const FIELDS: string[] = [
  ...["tab", "puzzle", "barriers", "board", "turn", "moves"],
  ...["brick", "adobe", "walls", "maze", "start", "end"],
];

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

/** A chat program may leave punctuation at a link's end, escape it as HTML, and swap its spaces and plus signs. */
function fieldsOf(url: string): URLSearchParams {
  const punctuation = /([\s.,;:!?)\]}>"']|%(2[29]|3E|5D))+$/i;
  const fields = url.slice(url.indexOf("#") + 1).replace(/&(amp;|#0*38;|#x26;)+/gi, "&");
  const link = new URLSearchParams(fields.replace(punctuation, ""));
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
  const ownMaze = link.get("maze") ?? unpacked(link.get("walls"));
  // A link without its length is of an earlier version, and has only the puzzle or only the maze.
  if (puzzle === null && (ownMaze === null || length !== null)) {
    throw new Error("this link has no puzzle");
  }
  const maze = ownMaze ?? (length === null ? null : usualTrip().text);
  const tab =
    TABS.find((tab) => tab === link.get("tab")) ??
    (link.has("maze") || puzzle === null ? "maze" : "play");
  const faults = [...link.keys()]
    .filter((name) => !FIELDS.includes(name))
    .map((name) => `this link's field “${name}” is unknown, and is left out`);
  const trip = maze === null ? {} : { trip: tripOf(maze, link) };
  const position = puzzle === null ? {} : { position: positionOf(puzzle, link, faults) };
  return { changes: { tab, ...position, ...trip }, fault: faults.join("; ") || null };
}

function isOn(link: URLSearchParams, name: string): boolean {
  const value = link.get(name) ?? "0";
  if (value !== "0" && value !== "1") throw new Error(`“${name}” in this link must be 0 or 1`);
  return value === "1";
}

/** Barriers and moves that do not fit are left out, and `faults` is told. */
function positionOf(text: string, link: URLSearchParams, faults: string[]): Position {
  const opened = open(text);
  if (opened.kind !== "puzzle") throw new Error("this link has a maze in place of its puzzle");
  const mustTurn = isOn(link, "turn") || opened.position.mustTurn;
  const linked = link.get("moves")?.split(/[ +]/).filter(Boolean) ?? [];
  const moves = [...opened.position.moves, ...linked];
  let start: Position = { text: opened.position.text, moves: [], mustTurn };
  if (isOn(link, "barriers")) {
    try {
      start = ask("edit", { position: start, edit: { kind: "barriers", on: true } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(`the barriers are left out: ${error.message}`);
    }
  }
  const position = ask("settle", { position: { ...start, moves } });
  const legal = position.moves.length;
  if (legal < moves.length) {
    const move = `move ${String(legal + 1)} (${moves[legal] ?? ""})`;
    faults.push(`${move} cannot be played, so it and those after it are left out`);
  }
  return position;
}

function tripOf(text: string, link: URLSearchParams): Trip {
  const opened = open(text);
  if (opened.kind !== "maze") throw new Error("this link has a puzzle in place of its maze");
  const cost = (wall: "brick" | "adobe"): string =>
    ask("cost", { typed: link.get(wall) ?? opened[wall] ?? usualTrip()[wall] });
  let trip: Trip = { text: opened.text, brick: cost("brick"), adobe: cost("adobe") };
  for (const end of ["start", "end"] as const) {
    const cell = /^(\d{1,6}),(\d{1,6})$/.exec(link.get(end) ?? "")?.slice(1);
    if (cell) trip = ask("mark", { trip, end, cell: cell.map(Number) as Cell });
    else if (link.has(end)) throw new Error(`the ${end} in this link is no cell`);
  }
  return trip;
}

function unpacked(packed: string | null): string | null {
  return packed === null ? null : ask("unpack", { packed });
}
