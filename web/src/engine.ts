// The calls to the engine that need no worker. The build writes its types from the Rust.

import * as wasm from "../build/engine.js";
import type { Opened, Replies, Request } from "../build/types.js";

export type * from "../build/types.js";

/** A row and a column, from 1. */
export type Cell = [number, number];

export type Fields<K extends keyof Replies> = Omit<Extract<Request, { ask: K }>, "ask">;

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

export function ask<K extends keyof Replies>(name: K, fields: Fields<K>): Replies[K] {
  return unwrap(wasm.ask(JSON.stringify({ ask: name, ...fields }))) as Replies[K];
}

export function open(file: Uint8Array | string): Opened {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  return unwrap(wasm.open(bytes)) as Opened;
}
