// What the page says of a puzzle that is typed in or opened.

import type { Description, Diagnosis, Status } from "../package/types.js";
import { levelOf } from "./notation.js";
import { Cancelled, type Remote } from "./remote.js";

/** No classic puzzle has fewer clues. Until there are so many, that is all there is to say. */
export const FEWEST_CLUES = 17;
/** Seconds. The hardest variants take minutes to grade, and can be played without a grade. */
const LONGEST_GRADING = 10;

/** A proper puzzle's level, and a sentence on its hardest step. */
export async function levelWithin(
  engine: Remote,
  puzzle: string,
  described: Description,
): Promise<[string, string]> {
  const how = described.classic ? { deep: true } : { timeLimit: LONGEST_GRADING };
  const rated = await engine.call("rate", puzzle, how).catch((error: unknown) => {
    if (error instanceof Cancelled || described.classic) throw error;
    return { grade: null, rating: null, technique: "unknown" };
  });
  const sentences: Partial<Record<string, string>> = {
    none: "It is solved already.",
    unknown: "Hints may not get to its end.",
  };
  const name = rated.rating === 0 ? "none" : (rated.technique ?? "");
  return [
    levelOf(rated, described),
    sentences[name] ?? `Its hardest step: ${name.replaceAll("-", " ")}.`,
  ];
}

/** For a classic board whose digits do not have one solution. `status` counts its pencilmarks too. */
export function classicFault(
  diagnosis: Diagnosis,
  status: Status,
  clues: number,
  hasClash: boolean,
): string {
  if (status === 1)
    return "One solution with these pencilmarks, but several from the digits alone, which a game here needs.";
  if (status === 0)
    return `No solution.\n${hasClash ? diagnosis.text : "No two clues clash, so one may be wrong or in the wrong cell."}`;
  return clues < FEWEST_CLUES
    ? `Several solutions so far.\nA puzzle needs at least ${FEWEST_CLUES} clues, and this has ${clues}.`
    : `Several solutions, so a clue may be missing.\n${diagnosis.text}`;
}
