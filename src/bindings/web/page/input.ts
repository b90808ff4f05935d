// Keys and buttons, which go to whichever mode has the page.

import { find, make } from "./dom.js";
import { DIGITS, digitWith, type Shape } from "./notation.js";
import type { Tool } from "./progress.js";
import type { Source, Stage } from "./stage.js";
import { ignoreStrayTaps } from "./taps.js";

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
  candidates: "toggleAuto",
  hint: "hint",
  pause: "pause",
  resume: "pause",
} as const;
const LETTERS: Partial<Record<string, "toggleMarks" | "toggleAuto" | "hint" | "pause" | "close">> =
  { m: "toggleMarks", a: "toggleAuto", h: "hint", p: "pause", escape: "close" };
const TOOL_LETTERS: Partial<Record<string, Tool>> = { x: "notes", c: "centres", v: "colours" };

export function listen(stage: Stage): void {
  ignoreStrayTaps();
  for (const digit of DIGITS) {
    const button = make("button", { id: `digit-${digit}` });
    button.onclick = () => stage.mode.digit?.(digit, "button");
    find("pad", HTMLElement).append(button);
  }
  stage.board.labelPad();
  for (const [id, action] of Object.entries(BUTTONS))
    find(id, HTMLElement).onclick = () => stage.mode[action]?.();
  for (const button of find("kinds", HTMLElement).querySelectorAll("button"))
    button.onclick = () => stage.mode.use?.(button.value as Tool);
  // A button that is tapped leaves the keys to the board, or else Space would press it again.
  addEventListener("click", ({ detail, target }) => {
    const isButton = target instanceof Element && target.closest("main button");
    if (detail > 0 && isButton && ["play", "enter", "edit"].includes(stage.mode.name))
      stage.board.focus();
  });
  addEventListener("keydown", (event) => {
    const isTheirs = event.altKey || document.querySelector("dialog[open]");
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld || (!isTheirs && take(stage, event))) event.preventDefault();
  });
}

/** The key's Latin letter. On a Cyrillic or Greek keyboard, that is the one in the same place. */
function letterOf({ key, code }: KeyboardEvent): string {
  const isForeign = /^[^\P{L}\p{Script=Latin}]$/u.test(key);
  return (isForeign ? code.replace("Key", "") : key).toLowerCase();
}

/** Digits go by their places, since with Shift, or on a French keyboard, their keys give signs. */
function digitOf(event: KeyboardEvent, shape: Shape): [number, Source] | undefined {
  const { key, code, shiftKey, ctrlKey, metaKey } = event;
  // A board's letters are digits and no shortcuts.
  const letter = /^[a-z]$/.test(letterOf(event))
    ? shape.symbols.indexOf(letterOf(event).toUpperCase()) + 1
    : 0;
  if (letter > 0 && !ctrlKey && !metaKey) return [letter, shiftKey ? "shift" : "key"];
  const isDigit = /^\d$/.test(key);
  // A full stop is a blank, but some layouts have it above a digit.
  const place = key === "." && !shiftKey ? undefined : /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  const figure = isDigit ? key : place;
  // Windows hides Shift from the number pad, and sends the key's other meaning instead.
  const hidesShift = !isDigit && code.startsWith("Numpad") && event.getModifierState("NumLock");
  const digit = digitWith(Number(figure), shape);
  // Unless the board has a 0, that is a blank.
  if (digit === 0 && figure !== "0") return undefined;
  if (ctrlKey || metaKey) return digit === 0 ? undefined : [digit, "control"];
  return [digit, shiftKey || hidesShift ? "shift" : "key"];
}

/** Returns whether the key is one of ours. Only moving and taking back repeat while it is held. */
function take({ mode, board }: Stage, event: KeyboardEvent): boolean {
  const { key, shiftKey, ctrlKey, metaKey, repeat, target } = event;
  const [letter, typed, arrow] = [letterOf(event), digitOf(event, board.layout), ARROWS[key]];
  const [action, tool] = [LETTERS[letter], TOOL_LETTERS[letter]];
  const isBlank = key === "." || (key === " " && !(target instanceof HTMLButtonElement));
  if (typed || (isBlank && !ctrlKey && !metaKey)) {
    const [digit, how] = typed ?? [0, "key"];
    if (!repeat) mode.digit?.(digit, how);
  } else if (ctrlKey || metaKey) {
    if (letter === "z" && !shiftKey) mode.undo?.();
    else if (letter === "z" || letter === "y") mode.redo?.();
    else return false;
  } else if (arrow) {
    if (mode.step) mode.step(arrow[0] + arrow[1]);
    else board.move(...arrow, shiftKey);
  } else if (key === "Backspace" || key === "Delete") {
    mode.erase?.(key);
  } else if (!action && !tool) {
    return false;
  } else if (!repeat) {
    if (action) mode[action]?.();
    if (tool) mode.use?.(tool);
  }
  return true;
}
