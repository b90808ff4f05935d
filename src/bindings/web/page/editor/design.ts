// A puzzle as f-puzzles' JSON. Each change makes a new one, which keeps the keys that it does not touch.

import type { RuleKind } from "../../package/types.js";
import { upTo, type Place, type Shape } from "../notation.js";

/** A clue, or a cell of the grid. A key that is undefined is left out of the JSON. */
export type Keys = Record<string, unknown>;
export type Design = Keys & { size: number; grid: Keys[][] };

export const nameOf = ([row, column]: Place): string => `R${row + 1}C${column + 1}`;

export function placeOf(name: string): Place {
  const [row = 0, column = 0] = name.slice(1).split(/c/i).map(Number);
  return [row - 1, column - 1];
}

/** The cells that a clue, or a part of one, names at any depth. */
export const namesIn = (clue: unknown): string[] =>
  JSON.stringify([clue])
    .toUpperCase()
    .match(/(?<=")R\d+C\d+(?=")/g) ?? [];

export const listOf = <T>(value: unknown): T[] => (Array.isArray(value) ? (value as T[]) : []);

export const textIn = (value: unknown): string => (typeof value === "string" ? value : "");

export const cluesOf = (design: Design, { key }: RuleKind): Keys[] => listOf(design[key]);

export function withList(design: Design, key: string, list: unknown[]): Design {
  return { ...design, [key]: list.length > 0 ? list : undefined };
}

export const isGlobal = ({ shape }: RuleKind): boolean => ["switch", "negative"].includes(shape);
export const isOutside = ({ shape }: RuleKind): boolean => ["outside", "diagonal"].includes(shape);

export function uses(design: Design, kind: RuleKind): boolean {
  if (kind.shape === "negative") return listOf(design.negative).includes(kind.key);
  return design[kind.key] === true || cluesOf(design, kind).length > 0;
}

export function switched(design: Design, { key, shape }: RuleKind, isOn: boolean): Design {
  if (shape === "switch") return { ...design, [key]: isOn || undefined };
  const others = listOf(design.negative).filter((own) => own !== key);
  return withList(design, "negative", isOn ? [...others, key] : others);
}

/** Adds to each cell the keys that `change` gives for its name. */
export function withCells(design: Design, change: (name: string) => Keys | undefined): Design {
  const grid = design.grid.map((cells, row) =>
    cells.map((cell, column) => ({ ...cell, ...change(nameOf([row, column])) })),
  );
  return { ...design, grid };
}

/** `digits` has the cells that change, by their index. 0 is a blank. */
export function withGivens(design: Design, digits: Map<number, number>, shape: Shape): Design {
  const names = shape.places.map(nameOf);
  return withCells(design, (name) => {
    const digit = digits.get(names.indexOf(name));
    if (digit === undefined) return undefined;
    const value = digit - Number(shape.symbols.startsWith("0"));
    return digit > 0 ? { value, given: true } : { value: undefined, given: undefined };
  });
}

/** Why the engine refuses a design, without its advice to programs. */
export function causeOf(error: unknown): string {
  return (error as Error).message.replace(/; the option ignoreRules.*|`/g, "");
}

/** Its board, without givens, regions of its own, or rules. */
export function emptied({ size, shape, grid }: Design): Design {
  return { size, shape, grid: grid.map((cells) => cells.map(() => ({}))) };
}

/** An empty square that has only its words. */
export function resized({ title, author, ruleset }: Design, size: number): Design {
  return { size, title, author, ruleset, grid: upTo(size).map(() => upTo(size).map(() => ({}))) };
}
