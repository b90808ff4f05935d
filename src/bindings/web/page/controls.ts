// What the pad and the tools show of a game.

import { find } from "./dom.js";
import { bit, shapeOf, sidesOf, upTo } from "./notation.js";
import type { Saved } from "./store.js";

const press = (button: Element, isPressed: boolean): void =>
  button.setAttribute("aria-pressed", String(isPressed));

/**
 * `filled` has the givens and the entries, and `held` is the digit that was chosen first. `marked` has
 * the marks of the chosen cell, which on a large board are read more easily from the keys.
 */
export function showControls(game: Saved, filled: number[], marked: number, held?: number): void {
  const [{ tool, auto }, shape] = [game, shapeOf(game)];
  const size = shape.symbols.length;
  // Where no row or column has every digit, nobody knows how often each occurs.
  const isKnown = Math.max(...sidesOf(shape)) >= size && filled.length % size === 0;
  press(find("marks", HTMLElement), tool !== "entries");
  press(find("auto", HTMLElement), auto);
  find("controls", HTMLElement).dataset.tool = tool;
  for (const kind of find("kinds", HTMLElement).querySelectorAll("button"))
    press(kind, kind.value === tool);
  for (const digit of upTo(size)) {
    const button = find(`digit-${digit}`, HTMLElement);
    const left = Math.max(filled.length / size - filled.filter((own) => own === digit).length, 0);
    const words = [isKnown && `${left} left`, digit === held && "chosen"];
    button.dataset.left = isKnown ? String(left) : "";
    button.setAttribute("aria-description", words.filter(Boolean).join(", "));
    button.classList.toggle("marked", (marked & bit(digit)) > 0);
    button.classList.toggle("held", digit === held);
  }
}
