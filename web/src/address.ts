// Keeps the browser's address at the document's link, and follows it when Back changes it.

import { attempt } from "./dom.js";
import { linkOf, readLink } from "./link.js";
import type { Store } from "./store.js";

/** Safari throws after 100 changes in 30 seconds. Past this many, they are held back and merged. */
const MOST_AT_ONCE = 40;
const WINDOW_MS = 30_000;
const HELD_BACK_MS = 600;

export function followLink(store: Store, url: string, cause: "action" | "link"): void {
  const { changes, fault } = readLink(url);
  store.change(changes, cause);
  if (fault !== null) throw new Error(fault);
}

export function keepAddress(store: Store): void {
  let writes: number[] = [];
  let timer: number | undefined;
  let isNewEntry = false;
  const write = (): void => {
    timer = undefined;
    writes.push(Date.now());
    const link = linkOf(store.doc) ?? "#";
    if (link !== location.hash) history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
    isNewEntry = false;
  };
  store.listen((before, cause) => {
    if (cause !== "action") return;
    const { position, trip } = store.doc;
    // Back returns to the last board or maze. Single moves are for Undo.
    isNewEntry ||= before.position.text !== position.text || before.trip.text !== trip.text;
    writes = writes.filter((time) => time > Date.now() - WINDOW_MS);
    if (timer !== undefined) return;
    if (writes.length < MOST_AT_ONCE) write();
    else timer = setTimeout(write, HELD_BACK_MS);
  });
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    timer = undefined;
    if (location.hash) attempt(() => followLink(store, location.hash, "link"));
  });
  if (!location.hash) write();
}
