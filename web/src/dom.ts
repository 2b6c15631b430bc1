// The page's elements, its one place for errors, and saving files. Text is only ever set as text.

import { Refusal } from "./engine.js";

export function element<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const part = (id: string): HTMLElement => element(id, HTMLElement);
export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);
export const button = (id: string): HTMLButtonElement => element(id, HTMLButtonElement);

/** Runs a user's action, and shows why if it is refused. */
export function attempt(action: () => unknown): void {
  const show = (error: unknown): void => {
    const message = error instanceof Error ? error.message : String(error);
    part("error-message").textContent = message.charAt(0).toUpperCase() + message.slice(1);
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
    attempt(action);
  });
}

export function newButton(label: string, isPressed: boolean, action: () => void): HTMLElement {
  const made = Object.assign(document.createElement("button"), { textContent: label });
  made.ariaPressed = String(isPressed);
  made.addEventListener("click", () => {
    attempt(action);
  });
  return made;
}

export function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function setLink(fields: Record<string, string>): void {
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  history.replaceState(null, "", `#${new URLSearchParams(given).toString()}`);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const anySeed = (): number => Math.floor(Math.random() * 2 ** 32);
