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
    "moves" in it ? [it.text, it.moves.join(), it.mustTurn] : [it.text, it.brick, it.adobe];
  const others = fields(other);
  return fields(one).every((field, index) => field === others[index]);
}

export class Store {
  /** The puzzle as it is drawn: at its start while it is being set up. */
  view: View;
  maze: MazeView;
  private readonly past: Doc[] = [];
  private future: Doc[] = [];
  private isDraft = false;
  private readonly listeners: ((before: Doc, cause: Cause) => void)[] = [];

  constructor(public doc: Doc) {
    this.view = viewOf(doc);
    this.maze = ask("route", { trip: doc.trip });
  }

  get canUndo(): boolean {
    return this.past.length > 0 || this.doc.position.moves.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  listen(listener: (before: Doc, cause: Cause) => void): void {
    this.listeners.push(listener);
  }

  /** Throws, and changes nothing, if the new document is not legal. */
  change(changes: Partial<Doc>, cause: Cause = "action"): void {
    const before = this.doc;
    this.set({ ...before, ...changes });
    if (!isSame(before.position, this.doc.position) || !isSame(before.trip, this.doc.trip)) {
      if (!this.isDraft) this.past.push(before);
      this.past.splice(0, this.past.length - MOST_UNDOS);
      this.future = [];
      this.isDraft = true;
    }
    this.isDraft &&= cause === "draft";
    this.tell(before, cause);
  }

  /** Moves that came with a link have no history, and are taken back one by one. */
  undo(): void {
    if (!this.canUndo) return;
    const before = this.doc;
    const position = { ...before.position, moves: before.position.moves.slice(0, -1) };
    this.set(this.past.pop() ?? { ...before, position });
    this.future.push(before);
    this.isDraft = false;
    this.tell(before, "action");
  }

  redo(): void {
    const before = this.doc;
    const next = this.future.pop();
    if (next === undefined) return;
    this.set(next);
    this.past.push(before);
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
