// A player's work on a puzzle. Each change makes a new value, which is what undo keeps.

import type { Game, Hint } from "../package/types.js";
import { ALL_DIGITS, bit, BLANK, cellOf, digitsOf, lineOf, marksOf, setsOf } from "./notation.js";

export interface Progress {
  readonly entries: readonly number[];
  /** The marks that the player has written. */
  readonly notes: readonly number[];
  /** The automatic marks that the player has ruled out. */
  readonly struck: readonly number[];
  /** Which of those two layers is shown, and counts for hints. */
  readonly auto: boolean;
}

export const UNTOUCHED: Progress = { entries: BLANK, notes: BLANK, struck: BLANK, auto: false };

const changed = (
  values: readonly number[],
  cell: number,
  change: (value: number) => number,
): number[] => values.map((value, index) => (index === cell ? change(value) : value));

export function isUntouched({ entries, notes, struck }: Progress): boolean {
  return [entries, notes, struck].every((values) => values.every((value) => value === 0));
}

/** Enters a digit, and rubs it out of the notes of the cell's peers. */
export function enter(
  progress: Progress,
  cell: number,
  digit: number,
  peers: readonly number[],
): Progress {
  const notes = progress.notes.map((set, other) =>
    peers.includes(other) ? set & ~bit(digit) : set,
  );
  return { ...progress, entries: changed(progress.entries, cell, () => digit), notes };
}

export function toggleMark(progress: Progress, cell: number, digit: number): Progress {
  const layer = progress.auto ? "struck" : "notes";
  return { ...progress, [layer]: changed(progress[layer], cell, (set) => set ^ bit(digit)) };
}

/** Clears the entry, or else what the player has done to the marks. */
export function erase(progress: Progress, cell: number): Progress {
  const marks = progress.auto ? "struck" : "notes";
  const layer = progress.entries[cell] ? "entries" : marks;
  return { ...progress, [layer]: changed(progress[layer], cell, () => 0) };
}

/** Takes back a hint's mistakes, or else follows its steps. */
export function follow(start: Progress, hint: Hint, peers: readonly number[][]): Progress {
  let progress = start;
  const mark = (name: string, digit: number, holds: boolean): void => {
    const put = (set: number, isIn: boolean): number =>
      isIn ? set | bit(digit) : set & ~bit(digit);
    const notes = changed(progress.notes, cellOf(name), (set) => set && put(set, holds));
    progress = {
      ...progress,
      notes,
      struck: changed(progress.struck, cellOf(name), (set) => put(set, !holds)),
    };
  };
  for (const { cell, digit, kind } of hint.mistakes) {
    if (kind === "struck-out") mark(cell, digit, true);
    else progress = erase(progress, cellOf(cell));
  }
  for (const { eliminations, placements } of hint.steps) {
    for (const { cell, digit } of eliminations) mark(cell, digit, false);
    for (const { cell, digit } of placements)
      progress = enter(progress, cellOf(cell), digit, peers[cellOf(cell)] ?? []);
  }
  return progress;
}

export function toGame(givens: string, { entries, notes, struck, auto }: Progress): Game {
  return {
    givens,
    entries: lineOf(entries),
    marks: marksOf(auto ? struck.map((set) => ALL_DIGITS & ~set) : notes),
  };
}

export function fromGame({ entries, marks }: Required<Game>, givens: readonly number[]): Progress {
  const notes = setsOf(marks).map((set, cell) => (set === ALL_DIGITS || givens[cell] ? 0 : set));
  return { ...UNTOUCHED, entries: digitsOf(entries), notes };
}
