// The regions of a board. While they are redrawn, some have too many cells or too few.

import type { Place } from "../notation.js";
import type { Remote } from "../remote.js";
import { emptied, nameOf, withCells, type Design } from "./design.js";

/** The region of each cell, by the cell's name. Null is none. */
export type Regions = Map<string, number | null>;

/** A cell that names no region is in its box, which the peers outside its row and column span. */
export async function regionsOf(engine: Remote, design: Design): Promise<Regions> {
  const { places, peers } = await engine.call("describe", emptied(design));
  const corners = places.map(([row, column], cell) => {
    const others = (peers[cell] ?? []).map((peer): Place => places[peer] ?? [row, column]);
    const box = others.filter((own) => own[0] !== row && own[1] !== column);
    const top = Math.min(row, ...box.map((own) => own[0]));
    return box.length > 0 && nameOf([top, Math.min(column, ...box.map((own) => own[1]))]);
  });
  const boxes = [...new Set(corners)];
  return new Map(
    places.map(([row, column], cell) => {
      const box = corners[cell] ? boxes.indexOf(corners[cell]) : null;
      const { region = box } = design.grid[row]?.[column] ?? {};
      return [nameOf([row, column]), region === null ? null : Number(region)];
    }),
  );
}

export const cellsIn = (regions: Regions, region?: number | null): string[] =>
  [...regions].flatMap(([name, own]) => (own === region ? name : []));

export const withRegion = (design: Design, names: string[], region: number | null): Design =>
  withCells(design, (name) => (names.includes(name) ? { region } : undefined));

/** The cells join the region of the first, or a new one if that has none. */
export function joined(design: Design, regions: Regions, places: Place[]): Design {
  const cells = places.map(nameOf).filter((name) => regions.has(name));
  const taken = new Set(regions.values());
  let unused = 0;
  while (taken.has(unused)) unused++;
  return withRegion(design, cells, regions.get(cells[0] ?? "") ?? unused);
}

/** The cells of each region that does not have one for each digit. */
export function unfinished({ size }: Design, regions: Regions): string[][] {
  const numbers = [...new Set(regions.values())].filter((region) => region !== null);
  return numbers.map((region) => cellsIn(regions, region)).filter(({ length }) => length !== size);
}
