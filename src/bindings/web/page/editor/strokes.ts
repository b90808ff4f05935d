// What a tap or a drag makes, for each shape of clue.

import type { RuleKind } from "../../package/types.js";
import type { Stroke } from "../board.js";
import type { Place } from "../notation.js";
import { cluesOf, isOutside, listOf, nameOf, namesIn, type Design, type Keys } from "./design.js";

/** The clue that is being worked on, in its list. The engine may yet refuse that list. */
export interface Choice {
  kind: RuleKind;
  clues: Keys[];
  index: number;
}

export const clueOf = ({ clues, index }: Choice): Keys => clues[index] ?? {};

/** With these keys in its clue, which may be a new one at the end of the list. */
export function withKeys(choice: Choice, keys: Keys): Choice {
  return {
    ...choice,
    clues: choice.clues.toSpliced(choice.index, 1, { ...clueOf(choice), ...keys }),
  };
}

/** A step back takes back the last cell. */
function lineAlong(places: readonly Place[]): string[] {
  const step = (line: string[], name: string): string[] =>
    line.at(-2) === name ? line.slice(0, -1) : [...line, name];
  return places.map(nameOf).reduce(step, []);
}

/** A stroke that begins on the board points away from its clue. */
function outsideClue({ grid }: Design, kind: RuleKind, { places: [first, second] }: Stroke): Keys {
  const [[row, column], high, wide] = [first, grid.length, grid[0]?.length ?? 0];
  const isInside = Boolean(grid[row]?.[column]);
  const [down, across] = second
    ? [second[0] - row, second[1] - column]
    : [row < high / 2 ? 1 : -1, column < wide / 2 ? 1 : -1];
  const cell = nameOf(isInside && second ? [row - down, column - across] : first);
  const direction = (down > 0 ? "D" : "U") + (across > 0 ? "R" : "L");
  return kind.keys.includes("direction") ? { cell, direction } : { cell };
}

/** The clue that a stroke makes where there is none yet. */
function newClue(design: Design, kind: RuleKind, stroke: Stroke): Keys {
  const { places, offset } = stroke;
  const [[row, column], cells] = [places[0], [...new Set(places.map(nameOf))]];
  const [down, across] = [Math.sign(offset[0]) || 1, Math.sign(offset[1]) || 1];
  const [below, beside] = [nameOf([row + down, column]), nameOf([row, column + across])];
  if (isOutside(kind)) return outsideClue(design, kind, stroke);
  if (kind.shape === "cell") return { cell: cells[0] };
  if (kind.shape === "arrow") return { cells: cells.slice(0, 1), lines: [lineAlong(places)] };
  if (kind.keys.includes("lines")) return { lines: [lineAlong(places)] };
  if (places.length === 1 && kind.shape === "corner")
    return { cells: [...cells, beside, below, nameOf([row + down, column + across])] };
  if (places.length === 1 && ["dot", "numeral"].includes(kind.shape))
    return { cells: [...cells, Math.abs(offset[0]) > Math.abs(offset[1]) ? below : beside] };
  return { cells };
}

/** The clue under a tap. Where there are several, each tap goes on to the next. */
function tapped(clues: Keys[], drawn: Keys, after = -1): number | undefined {
  const isUnder = (clue: Keys): boolean =>
    namesIn(drawn).every((name) => namesIn(clue).includes(name));
  const found = clues.flatMap((clue, index) => (isUnder(clue) ? index : []));
  return found.find((index) => index > after) ?? found[0];
}

/** A drag from an area adds to it, and takes those cells from its neighbours. */
function withArea(kind: RuleKind, clues: Keys[], cells: string[]): Choice {
  const start = clues.find((clue) => namesIn(clue).includes(cells[0] ?? ""));
  const area = { ...start, cells: [...new Set([...namesIn(start), ...cells])] };
  const rest = clues
    .filter((clue) => clue !== start)
    .map((clue) => ({ ...clue, cells: namesIn(clue).filter((name) => !cells.includes(name)) }))
    .filter((clue) => clue.cells.length > 0);
  return { kind, clues: [...rest, area], index: rest.length };
}

/** The clue that a stroke chooses, changes or adds. */
export function struck(
  design: Design,
  kind: RuleKind,
  stroke: Stroke,
  chosen?: Choice,
): Choice | undefined {
  const [clues, drawn] = [cluesOf(design, kind), newClue(design, kind, stroke)];
  const [last, isTap] = [chosen && clueOf(chosen), stroke.places.length === 1];
  if (chosen && kind.shape === "copy" && !last?.cloneCells)
    return withKeys(chosen, { cloneCells: drawn.cells });
  const under = isTap ? tapped(clues, drawn, chosen?.index) : undefined;
  if (under !== undefined) return { kind, clues, index: under };
  if (drawn.lines && namesIn(drawn.lines).length < 2) return undefined;
  if (kind.shape === "area") return withArea(kind, clues, namesIn(drawn));
  if (chosen && kind.shape === "general" && drawn.lines && last?.lines)
    return withKeys(chosen, { lines: [last.lines, drawn.lines].flatMap(listOf) });
  return withKeys({ kind, clues, index: clues.length }, drawn);
}
