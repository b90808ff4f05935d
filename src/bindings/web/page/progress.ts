// A player's work on a puzzle. Each change makes a new value.

import type { Game, Hint } from "../package/types.js";
import {
  allDigits,
  bit,
  blank,
  cellOf,
  digitsOf,
  digitWith,
  inverted,
  lineOf,
  marksOf,
  setsOf,
  type Shape,
} from "./notation.js";

/**
 * `notes` are the corner marks, and `struck` the automatic marks that the player has ruled out.
 * `restart` has one number, the game's seconds at its last restart, so that Undo restores the time too.
 */
export type Layer = "entries" | "notes" | "centres" | "struck" | "colours" | "restart";
export type Progress = Readonly<Record<Layer, readonly number[]>>;

/** The digits up to this one each have a colour. */
export const COLOURS = 9;

/** What a digit writes. */
export const TOOLS = ["entries", "notes", "centres", "colours"] as const;
export type Tool = (typeof TOOLS)[number];

export function untouched(shape: Shape): Progress {
  const none = blank(shape);
  return { entries: none, notes: none, centres: none, struck: none, colours: none, restart: [0] };
}

export function isUntouched(progress: Progress): boolean {
  return Object.values(progress).every((values) => values.every((value) => value === 0));
}

export function changed(
  progress: Progress,
  layer: Layer,
  cells: readonly number[],
  change: (value: number) => number,
): Progress {
  const values = progress[layer].map((old, cell) => (cells.includes(cell) ? change(old) : old));
  return { ...progress, [layer]: values };
}

/** Gives all of the cells a mark or a colour, or takes it away if they all have it. */
export function toggle(
  progress: Progress,
  layer: Layer,
  cells: readonly number[],
  digit: number,
): Progress {
  const isSet = layer !== "colours" && layer !== "entries";
  const has = (value = 0): boolean => (isSet ? (value & bit(digit)) > 0 : value === digit);
  const takes = cells.every((cell) => has(progress[layer][cell]));
  return changed(progress, layer, cells, (old) => {
    if (!isSet) return takes ? 0 : digit;
    return takes ? old & ~bit(digit) : old | bit(digit);
  });
}

/** Clears the first of these groups of layers in which one of the cells has anything. */
export function erase(progress: Progress, cells: readonly number[], groups: Layer[][]): Progress {
  const isUsed = (layer: Layer): boolean => cells.some((cell) => progress[layer][cell]);
  const layers = groups.find((group) => group.some(isUsed)) ?? [];
  return layers.reduce((rest, layer) => changed(rest, layer, cells, () => 0), progress);
}

/** Takes back a hint's mistakes, or else follows its steps. */
export function follow(
  start: Progress,
  hint: Pick<Hint, "mistakes" | "steps">,
  shape: Shape,
): Progress {
  let progress = start;
  const change = (layer: Layer, name: string, to: (value: number) => number): void => {
    progress = changed(progress, layer, [cellOf(name, shape)], to);
  };
  const mark = (cell: string, value: number, holds: boolean): void => {
    const digit = digitWith(value, shape);
    const put = (set: number, isIn: boolean): number =>
      isIn ? set | bit(digit) : set & ~bit(digit);
    change("notes", cell, (set) => set && put(set, holds));
    change("centres", cell, (set) => set && put(set, holds));
    change("struck", cell, (set) => put(set, !holds));
  };
  for (const { cell, digit, kind } of hint.mistakes) {
    if (kind === "struck-out") mark(cell, digit, true);
    else change("entries", cell, () => 0);
  }
  for (const { eliminations, placements } of hint.steps) {
    for (const { cell, digit } of eliminations) mark(cell, digit, false);
    for (const { cell, digit } of placements)
      change("entries", cell, () => digitWith(digit, shape));
  }
  return progress;
}

/** For reasoning. Only the automatic marks are candidates, and the corner marks have no part in it. */
export function toGame(puzzle: string, progress: Progress, isAuto: boolean, shape: Shape): Game {
  const { entries, centres, struck } = progress;
  return {
    givens: puzzle,
    entries: lineOf(entries, shape),
    marks: marksOf(isAuto ? inverted(struck, shape) : centres, shape),
    markStyle: isAuto ? "candidates" : "centre",
  };
}

/** For a picture, which has one place for the corner marks and the centre marks. */
export function drawnMarks(
  { notes, centres, struck }: Progress,
  isAuto: boolean,
  shape: Shape,
): string {
  const own = notes.map((set, cell) => set | (centres[cell] ?? 0));
  return marksOf(isAuto ? inverted(struck, shape) : own, shape);
}

export function fromGame(game: Game, givens: readonly number[], shape: Shape): Progress {
  const { entries = "", marks = "", markStyle = "notes" } = game;
  const sets = setsOf(marks, shape).map((set, cell) =>
    set === allDigits(shape) || givens[cell] ? 0 : set,
  );
  const layer = markStyle === "notes" ? "notes" : "centres";
  return { ...untouched(shape), entries: digitsOf(entries, shape), [layer]: sets };
}
