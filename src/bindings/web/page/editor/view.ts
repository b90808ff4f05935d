// Shows a design on the board: the engine's picture, and over it what only the editor needs.

import type { Part, RuleKind } from "../../package/types.js";
import type { Board } from "../board.js";
import type { Layout } from "../layout.js";
import { allDigits, digitsOf, setsOf, sidesOf } from "../notation.js";
import { COLOURS } from "../progress.js";
import { cluesOf, isOutside, nameOf, namesIn, placeOf, textIn, type Keys } from "./design.js";
import type { Findings } from "./findings.js";
import { unfinished } from "./regions.js";
import type { Tool } from "./tools.js";
import type { Version } from "./versions.js";

/** Cells around the board, in which a finger can place a clue. */
const ROOM = 0.9;
const ARROWS: Partial<Record<string, string>> = { UL: "↖", UR: "↗", DL: "↙", DR: "↘" };

/** In cells: the left, top, width and height of a bare picture, whose edge is 1% of its width. */
function boxOf(layout: Layout): [number, number, number, number] {
  const [[high, wide], [before, after]] = [sidesOf(layout), layout.margins];
  const width = (before + wide + after) / 0.98;
  return [-before - width / 100, -before - width / 100, width, width + high - wide];
}

/** The same picture, with room for clues on every side. */
function widened(layout: Layout): Layout {
  const [before, after] = layout.margins;
  const wider: Layout = { ...layout, margins: [Math.max(before, ROOM), Math.max(after, ROOM)] };
  const [[start, , width], [left, top, ...sides]] = [boxOf(layout), boxOf(wider)];
  const backdrop = layout.backdrop.replace(/viewBox="0 0 (\S+) \S+"/, (_, units: string) => {
    const box = [left - start, top - start, ...sides].map((own) => (own * Number(units)) / width);
    return `viewBox="${box.join(" ")}"`;
  });
  return { ...wider, backdrop };
}

function tint(names: string[], style: string): string {
  const squares = [...new Set(names)].map(placeOf).map(([y, x]) => `M${x} ${y}h1v1h-1z`);
  return `<path class="${style}" d="${squares.join("")}"/>`;
}

/** Amid some cells. */
function label(names: string[], text: string): string {
  const middle = (side: 0 | 1): number =>
    names.reduce((sum, name) => sum + placeOf(name)[side], 0) / names.length + 0.5;
  return `<text x="${middle(1)}" y="${middle(0)}">${text}</text>`;
}

/** For a new version or another tool, since it makes every cell anew. */
export function layOut(board: Board, { layout }: Version, tool: Tool): void {
  const cells = board.selection.filter((cell) => cell < layout.places.length);
  board.layout = typeof tool !== "string" && isOutside(tool) ? widened(layout) : layout;
  for (const [index, cell] of cells.entries()) board.select(cell, index > 0);
}

export function draw(
  board: Board,
  { design, layout, regions }: Version,
  { candidates, conflict, spare }: Findings,
  { kinds, tool, clue }: { kinds: RuleKind[]; tool: Tool; clue?: Keys },
): void {
  const givens = digitsOf(layout.givens, layout);
  const colours = layout.places.map((place) => ((regions.get(nameOf(place)) ?? -1) % COLOURS) + 1);
  // A cell that can hold any digit would only hide the clues.
  const marks = setsOf(candidates ?? "", layout).map((set) => (set < allDigits(layout) ? set : 0));
  board.show(tool === "regions" ? { givens, colours } : { givens, marks });
  const cellsOf = (parts: Part[] = []): string[] => parts.flatMap((part) => part.cells);
  // The engine draws these only once they have a value.
  const unvalued = kinds
    .flatMap((kind) => (isOutside(kind) || kind.shape === "numeral" ? cluesOf(design, kind) : []))
    .filter(({ value = "" }) => value === "" || value === "?");
  const parts = [
    tint(cellsOf(conflict), "conflict"),
    tint(cellsOf(spare), "spare"),
    tint(namesIn(clue), "chosen"),
    ...unvalued.map(({ cell, cells, direction }) =>
      label(namesIn(cell ?? cells), `?${ARROWS[textIn(direction)] ?? ""}`),
    ),
    ...(tool === "regions" ? unfinished(design, regions) : []).map((cells) =>
      label(cells.slice(0, 1), `${cells.length}/${design.size}`),
    ),
  ];
  const box = boxOf(board.layout).join(" ");
  board.cover(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${parts.join("")}</svg>`);
}
