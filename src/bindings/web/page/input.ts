// Keys and buttons, which go to whichever mode has the page.

import { find, make } from "./dom.js";
import { DIGITS } from "./notation.js";
import type { Stage } from "./stage.js";

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const BUTTONS = {
  undo: "undo",
  redo: "redo",
  erase: "erase",
  marks: "toggleMarks",
  auto: "toggleAuto",
  hint: "hint",
} as const;
const LETTERS: Partial<Record<string, "toggleMarks" | "toggleAuto" | "hint" | "close">> = {
  m: "toggleMarks",
  a: "toggleAuto",
  h: "hint",
  escape: "close",
};

export function listen(stage: Stage): void {
  for (const digit of DIGITS) {
    const button = make("button", { id: `digit-${digit}` }, String(digit));
    button.onclick = () => stage.mode.digit?.(digit, "button");
    find("pad", HTMLElement).append(button);
  }
  for (const [id, action] of Object.entries(BUTTONS))
    find(id, HTMLElement).onclick = () => stage.mode[action]?.();
  addEventListener("keydown", (event) => {
    const isInField = event.target instanceof HTMLInputElement && event.key !== "Escape";
    if (
      !isInField &&
      !event.altKey &&
      !document.querySelector("dialog[open]") &&
      take(stage, event)
    )
      event.preventDefault();
  });
}

/** Returns whether the key is one of ours. */
function take(
  { mode, board }: Stage,
  { key, code, shiftKey, ctrlKey, metaKey, target }: KeyboardEvent,
): boolean {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) {
    if (letter === "z" && !shiftKey) mode.undo?.();
    else if (letter === "z" || letter === "y") mode.redo?.();
    return letter === "z" || letter === "y";
  }
  const [arrow, action] = [ARROWS[key], LETTERS[letter]];
  // With Shift, a digit's key gives a sign. On some keyboards it is the other way round.
  const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
  if (arrow && mode.step) mode.step(arrow[0] + arrow[1]);
  else if (arrow) board.move(...arrow);
  else if (digit === "0") mode.erase?.(digit);
  else if (digit) mode.digit?.(Number(digit), digit === key ? "key" : "shift");
  else if (
    ["Backspace", "Delete", "."].includes(key) ||
    (key === " " && !(target instanceof HTMLButtonElement))
  )
    mode.erase?.(key);
  else if (action) mode[action]?.();
  else return false;
  return true;
}
