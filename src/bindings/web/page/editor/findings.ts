// What the engine says of a design. The quick answers come first, and each is shown as it comes.

import type { Grade, Part, Step } from "../../package/types.js";
import { capital, countWords, MOST_COUNTED, sentence } from "../notation.js";
import type { Remote } from "../remote.js";
import type { Stage } from "../stage.js";
import { emptied, withList, type Design } from "./design.js";
import { clueOf, type Choice } from "./strokes.js";
import type { Version } from "./versions.js";

/** So many solutions are counted before anything else, which takes milliseconds. */
const FIRST_COUNTED = 1000;
/** Seconds. It keeps the next stroke waiting, and a clue that passes is checked with the rest. */
const LONGEST_TRIAL = 0.2;
/** Seconds for Complete and Minimize. A grade that the shapes cannot reach would never end. */
const LONGEST_SEARCH = 60;
/** An opening is seldom longer, and Play has them all. */
const MOST_STEPS = 12;

export interface Findings {
  count?: number;
  /** For the heading. */
  brief?: string;
  verdict?: string;
  /** On the conflict, the spare parts, or the steps of a draft. */
  details?: string;
  candidates?: string;
  conflict?: Part[];
  spare?: Part[];
  steps?: Step[];
}

export const wordsOf = ({ verdict = "", details = "" }: Findings): string =>
  `${verdict}\n${details}`;

function counted(count: number, limit: number): Findings {
  if (count === 0) return { count, brief: "No solution", verdict: "No solution." };
  if (count === 1) return { count, brief: "One solution", verdict: "One solution." };
  const brief = `${count.toLocaleString("en")}${count < limit ? "" : "+"} solutions`;
  return { count, brief, verdict: countWords(count, limit) };
}

function stepWords(steps: Step[]): string {
  const placed = steps.flatMap((step) => step.placements).length;
  if (steps.length === 0) return "No step follows yet.";
  return `Steps that follow so far: ${steps.length}. Digits that they place: ${placed}.`;
}

/** Unless `candidates` says otherwise, those are found only for a draft with several solutions. */
export async function check(
  stage: Stage,
  { design, fault }: Version,
  candidates: boolean | undefined,
  show: (findings: Findings) => void,
): Promise<void> {
  let found: Findings = {};
  const ask = <T>(doing: string, call: (engine: Remote) => Promise<T>): Promise<T> =>
    stage.work(`${wordsOf(found)}\n${doing}`, call);
  const add = (more: Findings): void => show((found = { ...found, ...more }));
  if (fault) {
    stage.cancel();
    add({ brief: "Unfinished regions", verdict: sentence(fault) });
    return;
  }
  const count = await ask("Checking", (engine) => engine.call("count", design, FIRST_COUNTED));
  add(counted(count, FIRST_COUNTED));
  if (count > 0 && (candidates ?? count > 1))
    add({ candidates: await ask("Finding the candidates", (it) => it.call("candidates", design)) });
  if (count === 1) {
    const { grade, technique } = await ask("Grading", (engine) => engine.call("rate", design));
    const level = capital(grade ?? "ungraded");
    const hardest = technique ? ` Its hardest step: ${technique.replaceAll("-", " ")}.` : "";
    add({ brief: `One solution · ${level}`, verdict: `One solution. ${level}.${hardest}` });
  }
  if (count > 0) {
    const how = { draft: count > 1 };
    const steps = await ask("Finding the steps", (engine) => engine.call("explain", design, how));
    add({ steps: steps.slice(0, MOST_STEPS), details: count > 1 ? stepWords(steps) : "" });
  }
  if (count < 2) {
    const doing = count === 0 ? "Looking for the conflict" : "Looking for spare clues";
    const { text, conflict, spare } = await ask(doing, (engine) => engine.call("inspect", design));
    // Its first sentence is the verdict.
    add({ details: text.replace(/^.*?\. ?/, ""), conflict, spare });
  }
  if (count < FIRST_COUNTED) return;
  add(counted(await ask("Counting", (it) => it.call("count", design, MOST_COUNTED)), MOST_COUNTED));
}

/** Whether a clue's value is out of range: no digits give it, even on a board without regions. */
export async function isOutOfRange(
  engine: Remote,
  design: Design,
  choice: Choice,
): Promise<boolean> {
  if (clueOf(choice).value === undefined) return false;
  const board = { ...emptied(design), shape: { ...(design.shape as object), boxes: "none" } };
  const alone = withList(board, choice.kind.key, [clueOf(choice)]);
  const solved = await engine.call("solve", alone, { timeLimit: LONGEST_TRIAL }).catch(() => null);
  return solved?.status === 0;
}

/** Gives another design, and a remark on it. */
export type Search = (stage: Stage, design: Design, grade?: Grade) => Promise<[Design, string]>;

export const complete: Search = async (stage, design, grade) => {
  const [{ puzzle, added } = { puzzle: design, added: [] }] = await stage.work("Completing", (it) =>
    it.call("complete", design, { grade, timeLimit: LONGEST_SEARCH }),
  );
  const givens = added.length > 0 ? `, with givens in ${added.join(", ")}` : "";
  return [puzzle as Design, `Completed${givens}.`];
};

export const minimize: Search = (stage, design, grade) =>
  stage.work("Minimizing", async (engine) => {
    const puzzle = await engine.call("minimize", design, { grade, timeLimit: LONGEST_SEARCH });
    return [(await engine.call("toFpuzzles", puzzle)) as Design, "Minimized."];
  });
