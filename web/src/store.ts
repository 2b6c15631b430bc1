// The one document that the page shows, and its history. All else is drawn or derived from it.

import { ask } from "./engine.js";
import type { MazeView, Position, Trip, View } from "./engine.js";

export const TABS = ["play", "setup", "maze"] as const;
export type Tab = (typeof TABS)[number];

export interface Doc {
  readonly tab: Tab;
  readonly position: Position;
  readonly trip: Trip;
}

/** How a change came about. A `draft`, such as a slider's step, is finished by the next change. */
export type Cause = "action" | "draft" | "link";

const MOST_UNDOS = 1000;

export const usualTrip = (): Trip => ({
  text: ask("new_maze", { rows: 16, cols: 16, seed: 1 }),
  brick: "5",
  adobe: "2",
});

export function isSame(one: Position | Trip, other: Position | Trip): boolean {
  const fields = (it: Position | Trip): unknown[] =>
    "moves" in it
      ? [it.text, it.moves.join(), it.mustTurn]
      : [it.text, it.brick, it.adobe, it.reading];
  const others = fields(other);
  return fields(one).every((field, index) => field === others[index]);
}

/** The earlier and the undone values of the puzzle, or of the maze. */
class History<T> {
  readonly past: T[] = [];
  future: T[] = [];

  add(before: T): void {
    this.past.push(before);
    this.past.splice(0, this.past.length - MOST_UNDOS);
    this.future = [];
  }

  /** Moves `now` to the other list, and returns the value that takes its place. */
  step(way: "undo" | "redo", now: T, fallback?: T): T {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    to.push(now);
    return from.pop() ?? fallback ?? now;
  }
}

export class Store {
  /** The puzzle as it is drawn: at its start while it is being set up. */
  view: View;
  maze: MazeView;
  private readonly positions = new History<Position>();
  private readonly trips = new History<Trip>();
  private isDraft = false;
  private readonly listeners: ((before: Doc, cause: Cause) => void)[] = [];

  constructor(public doc: Doc) {
    this.view = viewOf(doc);
    this.maze = ask("route", { trip: doc.trip });
  }

  /** Undo and Redo act only on what is on the screen: the maze, or else the puzzle. */
  get canUndo(): boolean {
    if (this.doc.tab === "maze") return this.trips.past.length > 0;
    return this.positions.past.length > 0 || this.doc.position.moves.length > 0;
  }

  get canRedo(): boolean {
    return (this.doc.tab === "maze" ? this.trips : this.positions).future.length > 0;
  }

  listen(listener: (before: Doc, cause: Cause) => void): void {
    this.listeners.push(listener);
  }

  /** Throws, and changes nothing, if the new document is not legal. */
  change(changes: Partial<Doc>, cause: Cause = "action"): void {
    const before = this.doc;
    this.set({ ...before, ...changes });
    if (!isSame(before.position, this.doc.position)) this.positions.add(before.position);
    if (!isSame(before.trip, this.doc.trip)) {
      if (!this.isDraft) this.trips.add(before.trip);
      this.isDraft = true;
    }
    this.isDraft &&= cause === "draft";
    this.tell(before, cause);
  }

  undo(): void {
    if (this.canUndo) this.travel("undo");
  }

  redo(): void {
    if (this.canRedo) this.travel("redo");
  }

  private travel(way: "undo" | "redo"): void {
    const before = this.doc;
    if (before.tab === "maze") {
      this.set({ ...before, trip: this.trips.step(way, before.trip) });
    } else {
      // Moves that came with a link have no history, and are taken back one by one.
      const shorter = { ...before.position, moves: before.position.moves.slice(0, -1) };
      const position = this.positions.step(way, before.position, shorter);
      // Set up shows only the start, so a change of the moves alone is shown under Play.
      const isOfMoves = isSame({ ...position, moves: before.position.moves }, before.position);
      const tab = isOfMoves ? "play" : before.tab;
      this.set({ ...before, position, tab });
    }
    this.isDraft = false;
    this.tell(before, "action");
  }

  private set(doc: Doc): void {
    const isAsDrawn = doc.position === this.doc.position && doc.tab === this.doc.tab;
    const view = isAsDrawn ? this.view : viewOf(doc);
    this.maze = doc.trip === this.doc.trip ? this.maze : ask("route", { trip: doc.trip });
    this.view = view;
    this.doc = doc;
  }

  private tell(before: Doc, cause: Cause): void {
    for (const listener of this.listeners) listener(before, cause);
  }
}

function viewOf({ tab, position }: Doc): View {
  return ask("view", { position: tab === "setup" ? { ...position, moves: [] } : position });
}
