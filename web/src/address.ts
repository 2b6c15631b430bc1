// Keeps the browser's address at the document's link, and follows it when Back changes it.

import { attempt } from "./dom.js";
import { linkOf, readLink } from "./link.js";
import type { Cause, Store } from "./store.js";

/** Safari throws after 100 changes in 30 seconds. Past this many, they are held back and merged. */
const MOST_AT_ONCE = 40;
const WINDOW_MS = 30_000;
const HELD_BACK_MS = 600;

/** The state of the history's entries that this page has shown. Any other is a link from outside. */
const OWN = "own";

/** Opens what a link shows: its puzzle or its maze. The user keeps the other. */
export function followLink(store: Store, url: string, cause: Cause = "action"): void {
  const { changes, fault } = readLink(url);
  const { tab = "play", position = store.doc.position, trip = store.doc.trip } = changes;
  store.change(tab === "maze" ? { tab, trip } : { tab, position }, cause);
  if (fault !== null) throw new Error(fault);
}

/** Back and Forward bring back the whole document. */
function returnTo(store: Store, url: string): void {
  const { changes, fault } = readLink(url);
  store.change(changes, "link");
  if (fault !== null) throw new Error(fault);
}

/** Follows a link that was put in the address, and adds to it what the user has kept. */
function adopt(store: Store, url: string): void {
  followLink(store, url, "link");
  history.replaceState(OWN, "", linkOf(store.doc) ?? "#");
}

export function keepAddress(store: Store): void {
  let writes: number[] = [];
  let timer: number | undefined;
  let isNewEntry = false;
  const write = (): void => {
    timer = undefined;
    writes.push(Date.now());
    const link = linkOf(store.doc) ?? "#";
    if (link !== location.hash) history[isNewEntry ? "pushState" : "replaceState"](OWN, "", link);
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
    if (!location.hash) return;
    attempt(() => (history.state === OWN ? returnTo : adopt)(store, location.hash));
  });
  history.replaceState(OWN, "");
  if (!location.hash) write();
}
