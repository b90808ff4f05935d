// Positions in which one technique is to be used, and the verdict on each move there.

import type { Move, Step } from "../package/types.js";
import { exampleOf, lessonNamed, lessonOf, stepsOf, type Lesson } from "./lessons.js";
import { CLASSIC, digitsIn, digitsOf, inverted, lineOf, setsOf } from "./notation.js";
import type { Play } from "./play.js";
import { untouched, type Progress } from "./progress.js";
import { Cancelled, type Remote } from "./remote.js";
import { fresh, type Saved } from "./store.js";

/** Seconds. For the rarest techniques, the lesson's own position is shuffled instead. */
const LONGEST_SEARCH = 3;

const startOf = (step: Step): Progress => ({
  ...untouched(CLASSIC),
  struck: inverted(setsOf(step.candidates, CLASSIC), CLASSIC),
});

export async function exerciseFor(engine: Remote, lesson: Lesson): Promise<Saved> {
  const {
    name,
    example: [puzzle, index],
  } = lesson;
  const search = async (): Promise<Step | undefined> => {
    const made = await engine.call("generate", { technique: name, timeLimit: LONGEST_SEARCH });
    const steps = await stepsOf(engine, made.join(""));
    return steps.find((step) => lessonOf(step) === lesson || step.technique === name);
  };
  const found = await search().catch((error: unknown) => {
    if (error instanceof Cancelled) throw error;
    return undefined;
  });
  // Equivalent puzzles have the same steps.
  const step = found ?? (await exampleOf(engine, [await engine.call("shuffle", puzzle), index]));
  const game = fresh(lineOf(digitsOf(step.board, CLASSIC), CLASSIC), "Practice", startOf(step));
  const tool = step.placements.length > 0 ? "entries" : "notes";
  return { ...game, generated: true, auto: true, tool, exercise: { lesson: name, step } };
}

function movesBetween(start: Progress, now: Progress): Move[] {
  return now.entries.flatMap((entry, index): Move[] => {
    const cell = `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`;
    const struck = digitsIn((now.struck[index] ?? 0) & ~(start.struck[index] ?? 0));
    return entry
      ? [{ enter: { cell, digit: entry } }]
      : struck.map((digit) => ({ strike: { cell, digit } }));
  });
}

/** If the game is an exercise, says what is to be done, and offers the next. */
export function setTask(play: Play, another: (lesson: Lesson) => void, verdict = ""): void {
  const { exercise } = play.session.saved;
  const lesson = lessonNamed(exercise?.lesson);
  if (!exercise || !lesson) return;
  const { step } = exercise;
  const task = step?.placements.length ? "enter its digit" : "strike out a mark by it";
  const text = step ? `${lesson.title}: find it, and ${task}. Hint shows it.` : "That is it.";
  play.resume(verdict || text, [
    { label: "Another", run: () => another(lesson), isPrimary: !step },
  ]);
}

/** Ends an exercise at a right use of its technique, and takes any other move back with the reason. */
export async function judge(play: Play, another: (lesson: Lesson) => void): Promise<void> {
  const { stage, session } = play;
  const [{ progress }, { lesson = "", step } = {}] = [session, session.saved.exercise];
  if (!step) return;
  const start = startOf(step);
  const game = { givens: step.board, marks: step.candidates };
  const objections = await Promise.all(
    movesBetween(start, progress).map((move) => stage.quick.call("objection", game, lesson, move)),
  );
  if (progress !== session.progress || stage.mode !== play) return;
  const objection = objections.find(Boolean) ?? "";
  if (objections.length > 0 && !objection) {
    play.save({ exercise: { lesson } });
  } else if (objection || progress.struck.join() !== start.struck.join()) {
    // This is no move of the player's, so it is not judged.
    session.history.push({ ...progress, entries: start.entries, struck: start.struck });
  }
  play.save({ generated: true });
  setTask(play, another, objection && `${objection} Try again.`);
}
