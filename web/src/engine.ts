// The types of `engine/lib.rs`'s requests and replies, and the calls that need no worker.

import * as wasm from "../build/engine.js";

/** A row and a column, from 1. */
export type Cell = [number, number];

export interface Position {
  text: string;
  moves: string[];
  mustTurn: boolean;
  barriers: boolean;
}

export interface Walls {
  east: Cell[];
  south: Cell[];
}

export interface Grid {
  rows: number;
  cols: number;
  solid: Cell[];
}

export interface Board extends Grid, Walls {
  targets: { name: string | null; shape: string; title: string; cell: Cell }[];
  barriers: { name: string; lean: string; cell: Cell }[];
}

export interface View {
  board: Board;
  robots: { name: string; cell: Cell }[];
  goals: { name: string | null; cell: Cell }[];
  trails: { name: string; cells: Cell[] }[];
  isSolved: boolean;
  tiles: string | null;
  file: string;
}

export type Edit =
  | { kind: "tiles"; digits: string }
  | { kind: "wall"; cell: Cell; side: string }
  | { kind: "robot"; name: string; cell: Cell }
  | { kind: "removeRobot"; name: string }
  | { kind: "goal"; name: string | null; cell: Cell }
  | { kind: "nextTarget" };

export interface Answer {
  status: string;
  lower: number | null;
  moves: string[] | null;
}

export interface Figures {
  lower: number;
  upper: number | null;
  states: number;
}

export type ReachMap = { cell: Cell; label: string }[];

export interface Trip {
  text: string;
  brick: string;
  adobe: string;
  start: Cell | null;
  end: Cell | null;
}

export interface MazeView extends Grid, Record<"carbon" | "brick" | "adobe", Walls> {
  start: Cell;
  ends: Cell[];
  path: Cell[];
  broken: [Cell, Cell][];
  cost: string | null;
  message: string | null;
}

/** Each request's fields, and its reply. */
export interface Requests {
  tiles: [object, { digit: string; name: string; board: Board }[]];
  deal: [{ seed: number }, string];
  blank: [{ rows: number; cols: number }, string];
  view: [Position, View];
  edit: [{ position: Position; edit: Edit }, string];
  picture: [Position, string];
  solve: [{ position: Position; mebibytes: number }, Answer];
  reach: [{ position: Position; robot: string; mebibytes: number }, ReachMap];
  newMaze: [{ rows: number; cols: number; seed: number }, string];
  route: [Trip, MazeView];
  mazePicture: [Trip, string];
}

export class Refusal extends Error {
  /** `line` is the text of the line that is at fault. */
  constructor(
    message: string,
    readonly line: string | null = null,
  ) {
    super(message);
  }
}

export function unwrap(json: string): unknown {
  const reply = JSON.parse(json) as { value: unknown } | { error: string; line: string | null };
  if ("error" in reply) throw new Refusal(reply.error, reply.line);
  return reply.value;
}

export function ask<K extends keyof Requests>(name: K, fields: Requests[K][0]): Requests[K][1] {
  return unwrap(wasm.ask(JSON.stringify({ ask: name, ...fields }))) as Requests[K][1];
}

export function open(file: Uint8Array): { kind: "puzzle" | "maze"; text: string } {
  return unwrap(wasm.open(file)) as ReturnType<typeof open>;
}
