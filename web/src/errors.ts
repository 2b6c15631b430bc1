// The error box. It covers no control: it lies over the status line, or follows the control that was used.

import { Refusal } from "./engine.js";

/** The control whose action was refused. There is none for the board, the keys and the address. */
let origin: HTMLElement | undefined;
/** A field is refused as it is left, so the click that leaves it must not take the message away. */
let isHeld = false;

function find(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (found === null) throw new Error(`the page has no ${selector}`);
  return found;
}

const box: HTMLElement = find("#error");

function isOnScreen(element: HTMLElement): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

/** Moves an open box to where it is seen, on the tab that is shown. */
export function placeError(): void {
  if (box.hidden) return;
  const overStatus = find("main:not([hidden]) .report");
  const section = origin?.offsetParent ? origin.closest("section") : null;
  const isAboutFile = Boolean(section?.closest("footer"));
  const parent = section && (isAboutFile || !isOnScreen(overStatus)) ? section : overStatus;
  if (box.parentElement !== parent) parent.append(box);
  box.scrollIntoView({ block: "nearest" });
}

export function showError(error: unknown, control: HTMLElement | undefined): void {
  // The page's own refusals are plain errors. Any other kind is the browser's, in its own jargon.
  const isOwn = error instanceof Refusal || (error instanceof Error && error.name === "Error");
  if (!isOwn) console.error(error);
  const message = isOwn ? error.message : "that did not work; reloading the page keeps your board";
  find("#error-message").textContent = `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
  find("#error-line").textContent = error instanceof Refusal ? error.line : null;
  origin = control;
  isHeld = control instanceof HTMLInputElement && control.type === "text";
  box.hidden = false;
  placeError();
}

/** Takes away the last action's error, as the next action begins. */
export function clearError(): void {
  if (!isHeld) box.hidden = true;
}

find("#error-close").addEventListener("click", () => {
  box.hidden = true;
});
document.addEventListener("pointerdown", () => (isHeld = false), { capture: true });
document.addEventListener(
  "keydown",
  (event) => {
    isHeld = false;
    if (event.key === "Escape") box.hidden = true;
  },
  { capture: true },
);
