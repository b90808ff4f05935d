// New games: by grade, for the day, or to practise a technique.

import type { Grade, Order, Step } from "../package/types.js";
import { ask, find } from "./dom.js";
import { bestTime } from "./finish.js";
import { lessonOf, stepsOf, type Lesson } from "./lessons.js";
import { bit, cellOf, digitsOf, duration, inverted, levelOf, lineOf, setsOf } from "./notation.js";
import { untouched, type Progress } from "./progress.js";
import { Cancelled, type Remote } from "./remote.js";
import { fresh, gameOf, type Saved } from "./store.js";

/** Seconds. For the rarest techniques, the lesson's own position is dealt instead. */
const LONGEST_SEARCH = 3;

/** A position, and the step that is to be found in it. */
export interface Exercise {
  lesson: Lesson;
  game: Saved;
  step: Step;
}

export async function chooseKind(): Promise<Grade | "daily" | ""> {
  for (const button of find("grades", HTMLElement).querySelectorAll("button")) {
    const best = bestTime(button.value);
    button.dataset.best = best === undefined ? "" : `Best ${duration(best)}`;
  }
  return (await ask("new-dialog")) as Grade | "daily" | "";
}

/** The seed is the date, such as 20270131, so everyone has the same puzzle on that day. */
function daily(now: Date): Order {
  const seed = 10_000 * now.getFullYear() + 100 * (now.getMonth() + 1) + now.getDate();
  return { seed, grade: "medium" };
}

export async function deal(
  engine: Remote,
  kind: Grade | "daily",
  variant?: string,
): Promise<Saved> {
  const now = new Date();
  const order: Order = kind === "daily" ? daily(now) : { grade: kind, variant };
  const symmetry = order.variant ? "none" : "half-turn";
  const [puzzle = ""] = await engine.call("generate", { ...order, symmetry });
  const described = await engine.call("describe", puzzle);
  const level =
    kind === "daily"
      ? `Daily · Medium · ${now.toLocaleDateString("en-GB", { dateStyle: "medium" })}`
      : levelOf(await engine.call("rate", puzzle, { deep: true }), described);
  return { ...gameOf(described, level), generated: true, unaided: true };
}

export async function exampleOf(engine: Remote, { example }: Lesson): Promise<Step> {
  const step = (await stepsOf(engine, example[0]))[example[1]];
  if (!step) throw new Error("the lesson has no example");
  return step;
}

export async function exerciseFor(engine: Remote, lesson: Lesson): Promise<Exercise> {
  const search = async (): Promise<Step | undefined> => {
    const order = { technique: lesson.name, timeLimit: LONGEST_SEARCH };
    const steps = await stepsOf(engine, (await engine.call("generate", order)).join(""));
    const isIt = (step: Step): boolean =>
      lessonOf(step) === lesson || step.technique === lesson.name;
    return steps.find(isIt);
  };
  const found = await search().catch((error: unknown) => {
    if (error instanceof Cancelled) throw error;
    return undefined;
  });
  const step = found ?? (await exampleOf(engine, lesson));
  const struck = inverted(setsOf(step.candidates));
  const game = fresh(lineOf(digitsOf(step.board)), "Practice", { ...untouched(9), struck });
  const tool = step.placements.length > 0 ? "entries" : "notes";
  return { lesson, step, game: { ...game, generated: true, auto: true, tool } };
}

/** Whether the player has drawn one of the step's conclusions. */
export function isDone({ step }: Exercise, { entries, struck }: Progress): boolean {
  return (
    step.placements.some(({ cell, digit }) => entries[cellOf(cell, 9)] === digit) ||
    step.eliminations.some(({ cell, digit }) => (struck[cellOf(cell, 9)] ?? 0) & bit(digit))
  );
}
