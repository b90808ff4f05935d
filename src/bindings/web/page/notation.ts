// Between the engine's text and the page's numbers. In a set of digits, d is bit d - 1.

import type { Cell, Description, Rated } from "../package/types.js";

/** From 1. */
export const upTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);
export const DIGITS = upTo(16);

/** The length of a side, from anything that has an item for each cell. */
export const sideOf = (cells: { length: number }): number => Math.sqrt(cells.length);
export const blank = (size: number): readonly number[] => Array<number>(size * size).fill(0);

export const bit = (digit: number): number => 1 << (digit - 1);
export const allDigits = (size: number): number => (1 << size) - 1;
export const digitsIn = (set: number): number[] => DIGITS.filter((digit) => set & bit(digit));
/** A to G above 9. */
export const symbol = (digit: number): string => digit.toString(17).toUpperCase();

/** For each cell, the digits that its set lacks. */
export const inverted = (sets: readonly number[]): number[] =>
  sets.map((set) => allDigits(sideOf(sets)) & ~set);

export function cellOf(name: Cell, size: number): number {
  const [row = 1, column = 1] = name.slice(1).split("c").map(Number);
  return size * (row - 1) + column - 1;
}

export const digitsOf = (text: string): number[] =>
  Array.from(text, (character) => parseInt(character, 17) || 0);

/** Large boards may count from 0, so only up to 9×9 is that a blank. */
export const lineOf = (digits: readonly number[]): string =>
  digits.map((digit) => (digit || digits.length <= 81 ? symbol(digit) : ".")).join("");

export function setsOf(marks: string): number[] {
  const size = Math.round(Math.cbrt(marks.length));
  const add = (cell: number) => (set: number, digit: number) =>
    marks[size * cell + digit - 1] === symbol(digit) ? set | bit(digit) : set;
  return blank(size).map((_, cell) => upTo(size).reduce(add(cell), 0));
}

export function marksOf(sets: readonly number[]): string {
  const digits = upTo(sideOf(sets));
  return sets.flatMap((set) => digits.map((own) => (set & bit(own) ? symbol(own) : "."))).join("");
}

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

/** Such as "4:07" or "1:04:07". */
export function duration(seconds: number): string {
  const [hours = 0, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = hours > 0 ? [hours, ...rest] : rest;
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");
}
