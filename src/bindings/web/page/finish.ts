// The end of a game, and the best times.

import { ask, find } from "./dom.js";
import { duration } from "./notation.js";
import { keep, recall } from "./storage.js";
import { timeOf, type Saved } from "./store.js";

/** In seconds, for a classic grade such as `easy`, or for the level of a variant. */
export function bestTime(grade: string): number | undefined {
  const seconds = recall("best")[grade];
  // Earlier versions could store a time below zero.
  return typeof seconds === "number" && seconds > 0 ? seconds : undefined;
}

/** Records the time and tells of it. Returns whether the player wants another puzzle. */
export async function finish(game: Saved): Promise<boolean> {
  const [{ puzzle, givens, level }, seconds] = [game, Math.max(Math.floor(timeOf(game)), 1)];
  const name = level.toLowerCase();
  const grade =
    puzzle === givens ? (/easy|medium|hard|expert|extreme/.exec(name)?.[0] ?? "") : name;
  const best = bestTime(grade);
  const record = puzzle === givens ? `best ${grade} time` : "best time for this kind and grade";
  let verdict = best === undefined ? "" : `Your ${record} is ${duration(best)}.`;
  if (!game.unaided || game.progress.restart[0]) {
    verdict += " Best times are for whole puzzles that are played once, without hints.";
  } else if (best === undefined || seconds < best) {
    keep("best", { ...recall("best"), [grade]: seconds });
    verdict = `That is your ${record}.`;
  }
  find("finish-time", HTMLElement).textContent = duration(seconds);
  find("finish-words", HTMLElement).textContent = verdict;
  return (await ask("finish-dialog")) === "new";
}
