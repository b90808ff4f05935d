// Between the engine's text and the page's numbers. In a set of digits, d is bit d - 1.

import type { Cell, Description, Rated } from "../package/types.js";

/** From 1. */
export const upTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);
export const DIGITS = upTo(16);

/** A board's digits, and where its cells lie. The page counts the digits from 1 on any board. */
export type Shape = Pick<Description, "symbols" | "places">;

/** A row and a column from 0, which may lie outside the board. */
export type Place = readonly [number, number];

export function square(size: number): Shape {
  const lines = upTo(size).map((number) => number - 1);
  const places = lines.flatMap((row) => lines.map((column): [number, number] => [row, column]));
  return { symbols: "123456789ABCDEFG".slice(0, size), places };
}
export const CLASSIC = square(9);

/** That of a stored game or draft, which has none if it is a usual square. */
export const shapeOf = ({ givens, shape }: { givens: string; shape?: Shape }): Shape =>
  shape ?? square(Math.sqrt(givens.length));

export function shapeToStore({ symbols, places }: Shape): Shape | undefined {
  const isUsual =
    symbols.startsWith("1") && sidesOf({ places }).every((own) => own === symbols.length);
  return isUsual ? undefined : { symbols, places };
}

/** Its rows and its columns. */
export const sidesOf = ({ places }: Pick<Shape, "places">): [number, number] => [
  Math.max(...places.map(([row]) => row)) + 1,
  Math.max(...places.map(([, column]) => column)) + 1,
];

export const blank = ({ places }: Shape): readonly number[] => places.map(() => 0);

export const bit = (digit: number): number => 1 << (digit - 1);
export const allDigits = ({ symbols }: Shape): number => (1 << symbols.length) - 1;
export const digitsIn = (set: number): number[] => DIGITS.filter((digit) => set & bit(digit));
export const symbol = (digit: number, { symbols }: Shape): string => symbols.charAt(digit - 1);

/** The engine's steps have a digit as its value, which prints as A to G above 9. */
export const numeral = (value: number): string => value.toString(17).toUpperCase();
/** Letters count from 1. A value that the board lacks gives 0. */
export function digitWith(value: number, { symbols }: Shape): number {
  const digit = symbols.startsWith("0") ? value + 1 : value;
  return digit <= symbols.length ? digit : 0;
}

/** For each cell, the digits that its set lacks. */
export const inverted = (sets: readonly number[], shape: Shape): number[] =>
  sets.map((set) => allDigits(shape) & ~set);

/** From 0. A gap between grids gives -1. */
export const cellAt = (row: number, column: number, { places }: Shape): number =>
  places.findIndex((own) => own[0] === row && own[1] === column);

export function cellOf(name: Cell, shape: Shape): number {
  const [row = 1, column = 1] = name.slice(1).split("c").map(Number);
  return cellAt(row - 1, column - 1, shape);
}

export const digitsOf = (text: string, { symbols }: Shape): number[] =>
  Array.from(text, (character) => symbols.indexOf(character) + 1);

/** Large boards may count from 0, so only among the digits 1 to 9 is that a blank. */
export function lineOf(digits: readonly number[], shape: Shape): string {
  const none = "123456789".startsWith(shape.symbols) ? "0" : ".";
  return digits.map((digit) => symbol(digit, shape) || none).join("");
}

export function setsOf(marks: string, shape: Shape): number[] {
  const size = shape.symbols.length;
  const add = (cell: number) => (set: number, digit: number) =>
    marks[size * cell + digit - 1] === symbol(digit, shape) ? set | bit(digit) : set;
  return shape.places.map((_, cell) => upTo(size).reduce(add(cell), 0));
}

export const marksOf = (sets: readonly number[], { symbols }: Shape): string =>
  sets.flatMap((set) => Array.from(symbols, (own, at) => (set & bit(at + 1) ? own : "."))).join("");

/** With a capital, and for a sentence a full stop. */
export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string): string => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

/** Such as "6×6 with killer cages". */
export const kindOf = (description: string): string => description.replace(/^an? | puzzle/g, "");

/** Such as "Hard · 3.4", or "Easy · 6×6 with killer cages". */
export function levelOf(
  { grade, rating }: Pick<Rated, "grade" | "rating">,
  { classic, description }: Description,
): string {
  if (!classic) return `${capital(grade ?? "ungraded")} · ${kindOf(description)}`;
  return `${capital(grade ?? "")} · ${rating === Infinity ? "9.0+" : (rating ?? 0).toFixed(1)}`;
}

/** A few seconds of counting under most rules. */
export const MOST_COUNTED = 100_000;

export function countWords(count: number, limit = MOST_COUNTED): string {
  return `It has ${count.toLocaleString("en")}${count < limit ? "" : " or more"} solutions.`;
}

/** Such as "4:07" or "1:04:07". */
export function duration(seconds: number): string {
  const [hours = 0, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = hours > 0 ? [hours, ...rest] : rest;
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");
}
