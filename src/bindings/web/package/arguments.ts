// Checks arguments, which JavaScript callers may get wrong, and puts them as the module takes them.

import type { Board, Game, Order, Style } from "./types.js";

function refuse(name: string, expected: string, found: unknown): never {
  const isPlain = found === null || !["object", "function"].includes(typeof found);
  throw new Error(`${name}: expected ${expected}, found ${isPlain ? String(found) : "an object"}`);
}

function whole(value: unknown, name: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  const fits = Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
  return fits ? (value as number) : refuse(name, `a whole number from ${least} to ${most}`, value);
}

/** A time limit. JSON writes Infinity as null, which is none. */
function seconds(value: unknown, name: string): number {
  const fits = typeof value === "number" && value > 0;
  return fits ? value : refuse(name, "a number of seconds above 0", value);
}

/** The options of a call that `map` may be given as it is, and so pass an index for them. */
export type OrIndex<T> = T | number;

export function ifOptions<T extends object>(how?: OrIndex<T>): Partial<T> {
  return how && typeof how === "object" ? how : {};
}

function huge(value: unknown, name: string): string {
  if (typeof value !== "bigint") return String(whole(value, name));
  return value === BigInt.asUintN(64, value) ? String(value) : refuse(name, "0 to 2⁶⁴ − 1", value);
}

/** In steps of 1 / `scale`. Its top may be anywhere above what exists. */
function range(value: unknown, name: string, scale: number): object {
  const ends: unknown[] = Array.isArray(value) ? value : [value, value];
  const [least = NaN, most = NaN] = ends.map((end) => (typeof end === "number" ? end : NaN));
  if (ends.length !== 2 || !(least >= 0 && least <= most)) {
    refuse(name, "a number, or the least and the most", value);
  }
  const steps = (end: number): number => Number(Math.min(end * scale, 254).toFixed(3));
  return { start: Math.ceil(steps(least)) / scale, end: Math.floor(steps(most)) / scale };
}

function style(value: unknown): Style | null {
  if (typeof value === "boolean") return value ? {} : null;
  return options(value as Style, "size", "caption", "bare", "candidates", "marks");
}

/** How each option is checked and put. The module checks those that are not here. */
const CHECKS: Partial<Record<string, (value: unknown, name: string) => unknown>> = {
  timeLimit: seconds,
  limit: (value, name) => whole(value, name, 1),
  attempts: (value, name) => whole(value, name, 1),
  size: (value, name) => whole(value, name, 1, 100_000),
  count: whole,
  seed: huge,
  skip: huge,
  clues: (value, name) => range(value, name, 1),
  rating: (value, name) => range(value, name, 10),
  givens: (value, name) => (value === null ? null : textOf(value, name)),
  pictures: style,
  onNotice: (value, name) =>
    typeof value === "function" ? value : refuse(name, "a function", value),
};

/** The options that are set, as the module takes them. A misspelt one is refused. */
export function options<T extends object>(value: T, ...known: (keyof T & string)[]): T {
  if (typeof value !== "object" || (value as unknown) === null)
    refuse("options", "an object", value);
  const checked: Record<string, unknown> = {};
  for (const [name, own] of Object.entries<unknown>(value as Record<string, unknown>)) {
    if (!(known as string[]).includes(name)) refuse("options", known.join(", "), name);
    if (own !== undefined) checked[name] = CHECKS[name] ? CHECKS[name](own, name) : own;
  }
  return checked as T;
}

export const freshSeed = (): string => String(crypto.getRandomValues(new BigUint64Array(1)));

export function order(value: Order): object {
  const series = ["count", "seed", "skip", "grade", "variant", "timeLimit"] as const;
  const each = ["symmetry", "clues", "rating", "technique", "attempts"] as const;
  const { symmetry, clues, rating, technique, attempts, ...rest } = options(
    value,
    ...series,
    ...each,
  );
  const recipe = {
    symmetry,
    shape_symmetry: symmetry,
    clues,
    ratings: rating,
    technique,
    attempts,
  };
  return { seed: freshSeed(), skip: "0", ...rest, recipe };
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));

/** Cells, or rows of them, as a character for each. */
function line(list: ArrayLike<unknown>, name: string): string {
  const items = Array.from(list);
  if (items.every((row) => typeof row === "string" && row.length > 2)) return items.join("\n");
  const cells = items.flatMap((row, index) => {
    if (!isList(items[0])) return [row];
    if (isList(row) && row.length === items.length) return Array.from(row);
    return refuse(
      name,
      `${items.length} cells in row ${index + 1}`,
      isList(row) ? row.length : row,
    );
  });
  const size = Math.sqrt(cells.length);
  if (!Number.isInteger(size) || size < 4 || size > 16)
    refuse(name, "the cells of a board from 4×4 to 16×16", cells.length);
  const symbol = (cell: unknown, index: number): string => {
    if (cell === null || cell === undefined || cell === ".") return ".";
    const isText = typeof cell === "string";
    const digit =
      isText && /^[a-g]$/i.test(cell) ? parseInt(cell, 17) : isText ? Number(cell) : cell;
    const place = `${name}: r${Math.floor(index / size) + 1}c${(index % size) + 1}`;
    return ".123456789ABCDEFG".charAt(whole(Number.isNaN(digit) ? cell : digit, place, 0, size));
  };
  return cells.map(symbol).join("");
}

/** A board of any form as text. */
export function textOf(value: unknown, name = "board"): string {
  if (typeof value === "string") return value;
  if (isList(value)) return line(value, name);
  if (typeof value === "object" && value && "grid" in value) return JSON.stringify(value);
  return refuse(name, "a string, an array or f-puzzles' JSON", value);
}

/** A board, or a game's givens and the work on them. A misspelt key would lose that work. */
export function position(value: Board | Game<Board>): object {
  if (typeof value !== "object" || (value as unknown) === null || !("givens" in value))
    return { board: textOf(value) };
  // `records` adds `filled` to its games.
  const known = ["givens", "entries", "marks", "markStyle"];
  const stray = Object.keys(value).find((key) => !known.includes(key) && key !== "filled");
  if (stray !== undefined) refuse("game", known.join(", "), stray);
  const { givens, entries, marks, markStyle: style } = value;
  const work = { entries: entries && textOf(entries, "entries"), marks, style };
  return { board: textOf(givens, "givens"), work };
}

/** The encodings, by the first two bytes of their byte-order marks. */
const MARKED: Record<string, string | undefined> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A file as the module reads it. To stay small, that has no decoder for UTF-16. */
export function utf8(file: string | Uint8Array): Uint8Array {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (!(file instanceof Uint8Array)) refuse("file", "a string or bytes", file);
  const encoding = MARKED[file.subarray(0, 2).join()];
  return encoding ? utf8(new TextDecoder(encoding).decode(file)) : file;
}
