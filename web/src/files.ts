// Opening, saving and sharing.

import { followLink } from "./address.js";
import { attempt, element, input, on, part, save } from "./dom.js";
import { ask, open } from "./engine.js";
import { isLink, linkOf } from "./link.js";
import type { Doc, Store } from "./store.js";

/** Opens a comment with the rule, the moves or the costs. Only the library reads it. */
const REMARK = "# page: ";

function savedText({ tab, position, trip }: Doc): string {
  const fields = new URLSearchParams();
  if (tab === "maze") {
    fields.set("brick", trip.brick);
    fields.set("adobe", trip.adobe);
  } else {
    if (position.mustTurn) fields.set("turn", "1");
    if (position.moves.length > 0) fields.set("moves", position.moves.join(" "));
  }
  const { text } = tab === "maze" ? trip : position;
  return fields.size > 0 ? `${text}${REMARK}${fields.toString()}\n` : text;
}

function openFile(store: Store, bytes: Uint8Array): void {
  const content = new TextDecoder().decode(bytes);
  if (isLink(content)) {
    followLink(store, content);
    return;
  }
  const opened = open(bytes);
  if (opened.kind === "puzzle") {
    store.change({ tab: "play", position: opened.position });
    return;
  }
  const { text, reading } = opened;
  const { brick, adobe } = store.doc.trip;
  const trip = { text, brick: opened.brick ?? brick, adobe: opened.adobe ?? adobe };
  store.change({ tab: "maze", trip: reading === null ? trip : { ...trip, reading } });
}

async function copyLink(store: Store): Promise<void> {
  const link = linkOf(store.doc);
  if (link === null) throw new Error("this is too large for a link; save it as text");
  const url = new URL(link, location.href).href;
  try {
    await navigator.clipboard.writeText(url);
    part("copied").textContent = "The link is copied.";
  } catch {
    // There is no clipboard on a page that came by plain HTTP, and the browser may refuse it.
    const box = element("pasted", HTMLTextAreaElement);
    box.value = url;
    box.focus();
    box.select();
    part("copied").textContent = "The link is in the box above, selected for you to copy.";
  }
}

export function offerFiles(store: Store): void {
  const openBytes = (bytes: Uint8Array): void => {
    openFile(store, bytes);
    part("tabs").scrollIntoView({ block: "nearest" });
  };
  const openText = (text: string): void => openBytes(new TextEncoder().encode(text));
  const openBlob = async (file: File | undefined): Promise<void> => {
    if (file) openBytes(new Uint8Array(await file.arrayBuffer()));
  };
  on("open-text", "click", () => openText(element("pasted", HTMLTextAreaElement).value));
  on("open-file", "change", () => {
    const file = input("open-file").files?.[0];
    // Or choosing the same file again would be no change.
    input("open-file").value = "";
    return openBlob(file);
  });
  on("save-text", "click", () => {
    save(store.doc.tab === "maze" ? "maze.txt" : "puzzle.txt", savedText(store.doc));
  });
  on("save-picture", "click", () => {
    const { tab, position, trip } = store.doc;
    const picture = tab === "maze" ? ask("maze_picture", { trip }) : ask("picture", { position });
    save(picture.name, new Uint8Array(picture.bytes));
  });
  on("copy-link", "click", () => copyLink(store));
  store.listen(() => {
    part("copied").textContent = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    attempt(() => openBlob(event.dataTransfer?.files[0]), part("pasted"));
  });
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.matches("input, textarea")) return;
    attempt(() => openText(event.clipboardData?.getData("text") ?? ""), part("pasted"));
  });
}
