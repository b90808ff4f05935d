// The browser's storage, which may be forbidden or full, and may hold anything.

import type { Moves } from "./history.js";

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export const isWhole = (value: unknown, most: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;

const isListOf = (value: unknown, test: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every(test);

export const areCells = (value: unknown, most: number, count: number): value is number[] =>
  isListOf(value, (cell) => isWhole(cell, most)) && value.length === count;

/** The greatest index of a cell, and of a row or a column. */
export const LAST_CELL = 383;
const LAST_LINE = 32;

/** Whether a stored game's or draft's `shape`, or else the square in its place, suits its givens. */
export function hasShape({ givens, shape }: Record<string, unknown>): boolean {
  if (typeof givens !== "string") return false;
  if (shape === undefined) return isWhole(Math.sqrt(givens.length), 16);
  const { symbols, places } = isObject(shape) ? shape : {};
  const arePlaces = isListOf(places, (place) => areCells(place, LAST_LINE, 2));
  return (
    typeof symbols === "string" &&
    /^[\dA-Z]{4,16}$/.test(symbols) &&
    arePlaces &&
    places.length === givens.length
  );
}

/** `limits` has the greatest value of each layer. */
export function areMoves(
  value: unknown,
  limits: Record<string, number>,
  count: number,
): value is Moves {
  const isChange = (change: unknown): boolean => {
    const [layer, cell, ...values] = Array.isArray(change) ? (change as unknown[]) : [];
    const fits = (own: unknown): boolean => isWhole(own, limits[String(layer)] ?? -1);
    return isWhole(cell, count - 1) && values.length === 2 && values.every(fits);
  };
  const isMove = (move: unknown): boolean => isListOf(move, isChange);
  return isObject(value) && isListOf(value.past, isMove) && isListOf(value.future, isMove);
}

/** What the work gives, unless it throws. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** `sessionStorage` is for what belongs to one tab. */
type Place = "localStorage" | "sessionStorage";

/** The object under a name, or an empty one. */
export function recall(name: string, place: Place = "localStorage"): Record<string, unknown> {
  const read = (): unknown => JSON.parse(window[place].getItem(`ninefold:${name}`) ?? "");
  const value = attempt(read);
  return isObject(value) ? value : {};
}

/** Returns whether it is stored. */
export function keep(name: string, value: object, place: Place = "localStorage"): boolean {
  const write = (): boolean => {
    window[place].setItem(`ninefold:${name}`, JSON.stringify(value));
    return true;
  };
  return attempt(write) ?? false;
}

export function drop(name: string): void {
  attempt(() => localStorage.removeItem(`ninefold:${name}`));
}
