// Tells a tap from a drag, a pinch and a double click, on a board or a maze.

import { pointed } from "./draw.js";
import type { Cell } from "./engine.js";
import type { BoardWindow } from "./window.js";

/** Points are in rows and columns that need not be whole. */
export interface Gestures {
  tap(point: Cell): void;
  /** Whether a press takes hold of something. If not, a drag pans the window. A tap is a tap either way. */
  grab?(point: Cell): boolean;
  drag?(point: Cell): void;
  /** `to` is `undefined` if what was held has not been moved, or the drag is called off. */
  drop?(from: Cell, to: Cell | undefined): void;
}

/** A pointer that has gone further than this many pixels is dragging. */
const SLOP = 8;
const DOUBLE_CLICK_MS = 450;

export const distance = (from: Cell, to: Cell): number =>
  Math.hypot(to[0] - from[0], to[1] - from[1]);

const pixel = (event: MouseEvent): Cell => [event.clientY, event.clientX];

export function listenToGestures(window: BoardWindow, gestures: Gestures): void {
  const { svg, frame } = window;
  let press: { point: Cell; first: Cell; last: Cell; isHeld: boolean; isDrag: boolean } | undefined;
  let lastTap = { pixel: [0, 0] as Cell, time: -Infinity };
  const callOff = (): void => {
    if (press?.isHeld) gestures.drop?.(press.point, undefined);
    press = undefined;
  };

  // A second finger makes a pinch, wherever it lands.
  document.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) callOff();
  });
  svg.addEventListener("pointercancel", callOff);
  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const point = pointed(svg, event);
    const isHeld = window.contains(point) && (gestures.grab?.(point) ?? false);
    press = { point, first: pixel(event), last: pixel(event), isHeld, isDrag: false };
    svg.setPointerCapture(event.pointerId);
  });
  // The browser pans for a finger, unless that holds something.
  frame.addEventListener(
    "touchstart",
    (event) => {
      if (press?.isHeld) event.preventDefault();
    },
    { passive: false },
  );
  svg.addEventListener("pointermove", (event) => {
    if (press === undefined || !event.isPrimary) return;
    press.isDrag ||= distance(press.first, pixel(event)) > SLOP;
    if (!press.isDrag) return;
    if (press.isHeld) gestures.drag?.(pointed(svg, event));
    else frame.scrollBy(press.last[1] - event.clientX, press.last[0] - event.clientY);
    press.last = pixel(event);
  });
  svg.addEventListener("pointerup", (event) => {
    if (press === undefined) return;
    const { point, isHeld, isDrag } = press;
    press = undefined;
    if (isHeld) {
      const to = pointed(svg, event);
      gestures.drop?.(point, isDrag && distance(point, to) >= 0.5 ? to : undefined);
    }
    if (!isDrag && window.contains(point)) {
      const isSecond =
        event.timeStamp - lastTap.time < DOUBLE_CLICK_MS &&
        distance(lastTap.pixel, pixel(event)) <= SLOP;
      lastTap = { pixel: pixel(event), time: event.timeStamp };
      if (!isSecond) gestures.tap(point);
    }
  });
}
