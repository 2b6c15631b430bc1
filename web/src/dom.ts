// The page's elements, its actions, and saving files. Text is only ever set as text.

import { clearError, placeError, showError } from "./errors.js";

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

/** Runs a user's action, and shows why if it is refused. */
export function attempt(action: () => unknown, control?: HTMLElement): void {
  const show = (error: unknown): void => showError(error, control);
  clearError();
  try {
    Promise.resolve(action()).catch(show);
    placeError();
  } catch (error) {
    show(error);
  }
}

export function on(id: string, event: "click" | "change" | "input", action: () => unknown): void {
  part(id).addEventListener(event, () => {
    if (part(id).ariaDisabled !== "true") attempt(action, part(id));
  });
}

export function newButton(label: string, action: () => void): HTMLElement {
  const made = Object.assign(document.createElement("button"), { textContent: label });
  made.addEventListener("click", () => attempt(action, made));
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
