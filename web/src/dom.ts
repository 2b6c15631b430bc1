// The page's elements, its errors, and saving files. Text is only ever set as text.

import { Refusal } from "./engine.js";

export function element<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const part = (id: string): HTMLElement => element(id, HTMLElement);
export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);

/** Unlike `disabled`, this leaves the focus where it is. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).ariaDisabled = String(!isEnabled);
}

/** A board's rows or columns. */
export function side(id: string): number {
  const { valueAsNumber, max } = input(id);
  if (Number.isInteger(valueAsNumber) && valueAsNumber >= 1 && valueAsNumber <= Number(max)) {
    return valueAsNumber;
  }
  throw new Error(`rows and columns are whole numbers from 1 to ${max}`);
}

/** Runs a user's action, and shows why if it is refused. The box lies over the page, and moves nothing. */
export function attempt(action: () => unknown): void {
  const show = (error: unknown): void => {
    // The page's own refusals are plain errors. Any other kind is the browser's, in its own jargon.
    const isOwn = error instanceof Refusal || (error instanceof Error && error.name === "Error");
    if (!isOwn) console.error(error);
    const message = isOwn
      ? error.message
      : "that did not work; reloading the page keeps your board";
    part("error-message").textContent = `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
    part("error-line").textContent = error instanceof Refusal ? error.line : null;
    part("error").hidden = false;
  };
  part("error").hidden = true;
  try {
    Promise.resolve(action()).catch(show);
  } catch (error) {
    show(error);
  }
}

export function on(id: string, event: "click" | "change" | "input", action: () => unknown): void {
  part(id).addEventListener(event, () => {
    if (part(id).ariaDisabled !== "true") attempt(action);
  });
}

export function newButton(label: string, action: () => void): HTMLElement {
  const made = Object.assign(document.createElement("button"), { textContent: label });
  made.addEventListener("click", () => attempt(action));
  return made;
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const anySeed = (): number => Math.floor(Math.random() * 2 ** 32);
