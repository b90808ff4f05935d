// What the board shows of a game.

import type { Survey } from "../package/types.js";
import type { Display } from "./board.js";
import { bit, cellOf, digitsOf, inverted, numeral, shapeOf, type Shape } from "./notation.js";
import { setting } from "./settings.js";
import type { Saved } from "./store.js";

/** What the engine has said of a game. */
export interface Findings {
  peers: readonly number[][];
  solution: readonly number[];
  survey?: Survey;
}

/** The givens and the entries together. */
export function filledOf(game: Saved): number[] {
  const givens = digitsOf(game.givens, shapeOf(game));
  return givens.map((given, cell) => given || (game.progress.entries[cell] ?? 0));
}

/**
 * For each cell, the marks that are not shown. An entry only hides the marks that it rules out, so
 * they come back when it is erased.
 */
export function hiddenMarks(game: Saved, { peers }: Findings): number[] {
  const digits = game.auto ? filledOf(game) : game.progress.entries;
  const add = (set: number, peer: number): number => (digits[peer] ? set | bit(digits[peer]) : set);
  return peers.map((own) => own.reduce(add, 0));
}

export function wrongCells({ progress: { entries } }: Saved, { solution }: Findings): number[] {
  return entries.flatMap((entry, cell) =>
    entry && solution[cell] && entry !== solution[cell] ? cell : [],
  );
}

/** The cells whose digits repeat, or break a clue. */
export function clashesOf({ clashes, broken }: Survey, shape: Shape): number[] {
  return [...clashes.flat(), ...broken].map((name) => cellOf(name, shape));
}

/** A line of a phone holds no more, and on a large board there may be hundreds. */
const MOST_SETS = 12;

/** What could make the sum of the cage that this cell is in, if it is in one. */
export function cageWords({ cages }: Survey, cell: number, shape: Shape): string {
  const cage = cages.find(({ cells }) => cells.some((name) => cellOf(name, shape) === cell));
  if (!cage?.sets.length) return "";
  const sets = cage.sets.slice(0, MOST_SETS).map((set) => set.map(numeral).join("+"));
  const rest = cage.sets.length - sets.length;
  return `This cage of ${cage.sum} can be ${sets.join(", ")}${rest ? ` or ${rest} more sets` : ""}.`;
}

export function displayOf(game: Saved, findings: Findings): Display {
  const { entries, notes, centres, struck, colours } = game.progress;
  const [hidden, check, shape] = [hiddenMarks(game, findings), setting("check"), shapeOf(game)];
  const shown = (sets: readonly number[]): number[] =>
    sets.map((set, cell) => set & ~(hidden[cell] ?? 0));
  return {
    givens: digitsOf(game.givens, shape),
    entries,
    marks: shown(game.auto ? inverted(struck, shape) : notes),
    centres: game.auto ? [] : shown(centres),
    colours,
    clashes: check === "none" ? [] : findings.survey && clashesOf(findings.survey, shape),
    wrong: check === "solution" ? wrongCells(game, findings) : [],
    isSolved: findings.survey?.solved,
  };
}
