// What the pad and the tools show of a game.

import { find } from "./dom.js";
import { bit, sideOf, upTo } from "./notation.js";
import type { Saved } from "./store.js";

const press = (button: Element, isPressed: boolean): void =>
  button.setAttribute("aria-pressed", String(isPressed));

/**
 * `filled` has the givens and the entries, and `held` is the digit that was chosen first. `marked` has
 * the marks of the chosen cell, which on a large board are read more easily from the keys.
 */
export function showControls(
  { tool, auto }: Saved,
  filled: number[],
  marked: number,
  held?: number,
): void {
  press(find("marks", HTMLElement), tool !== "entries");
  press(find("auto", HTMLElement), auto);
  find("controls", HTMLElement).dataset.tool = tool;
  for (const kind of find("kinds", HTMLElement).querySelectorAll("button"))
    press(kind, kind.value === tool);
  for (const digit of upTo(sideOf(filled))) {
    const button = find(`digit-${digit}`, HTMLElement);
    const left = Math.max(sideOf(filled) - filled.filter((other) => other === digit).length, 0);
    button.dataset.left = String(left);
    button.setAttribute("aria-description", `${left} left${digit === held ? ", chosen" : ""}`);
    button.classList.toggle("marked", (marked & bit(digit)) > 0);
    button.classList.toggle("held", digit === held);
  }
}
