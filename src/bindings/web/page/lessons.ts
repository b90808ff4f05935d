// A short lesson for each technique: its words, and a step that shows it.

import type { Game, Step } from "../package/types.js";
import { ask, find, make, parseSvg } from "./dom.js";
import type { Remote } from "./remote.js";

export interface Lesson {
  /** As `generate` takes it. */
  name: string;
  title: string;
  family: string;
  text: string;
  /** A puzzle, and the index of such a step in its explanation. */
  example: [string, number];
  /** Only classic positions can be made to order. */
  canBePractised: boolean;
}

/** What a step or a hint's pointer is called. */
export interface Named {
  technique: string | null;
  nickname: string | null;
}

/** build.js takes them from the manual, so that they are written once. */
declare const LESSONS: Lesson[];

export const ARROWS =
  "A solid arrow says: if this is false, the next is true. A dashed one: if this is true, the next is false.";

export const lessonNamed = (name?: string | null): Lesson | undefined =>
  LESSONS.find((lesson) => lesson.name === name);

export const lessonOf = ({ technique, nickname }: Named): Lesson | undefined =>
  lessonNamed(nickname?.toLowerCase().replaceAll(" ", "-") ?? technique);

export const stepsOf = (engine: Remote, start: string | Game): Promise<Step[]> =>
  engine.call("explain", start, { deep: true, pictures: { bare: true } });

export async function exampleOf(engine: Remote, [puzzle, index]: Lesson["example"]): Promise<Step> {
  const step = (await stepsOf(engine, puzzle))[index];
  if (!step) throw new Error("the lesson has no example");
  return step;
}

export async function chooseLesson(): Promise<Lesson | undefined> {
  const entries = LESSONS.flatMap(({ name, title, family }, index) => [
    ...(family === LESSONS[index - 1]?.family ? [] : [make("h3", {}, family)]),
    make("button", { value: name }, title),
  ]);
  find("lessons", HTMLElement).replaceChildren(...entries);
  return lessonNamed(await ask("learn-dialog"));
}

/** Returns whether the player wants to practise it. */
export async function teach(lesson: Lesson, example: Promise<Step>): Promise<boolean> {
  const { title, text, canBePractised } = lesson;
  find("practise", HTMLElement).hidden = !canBePractised;
  const [picture, words] = [find("example", HTMLElement), find("example-words", HTMLElement)];
  find("lesson-title", HTMLElement).textContent = title;
  find("lesson-text", HTMLElement).textContent = text;
  picture.replaceChildren();
  words.textContent = "Drawing an example…";
  const show = (step: Step): void => {
    if (find("lesson-title", HTMLElement).textContent !== title) return;
    picture.replaceChildren(parseSvg(step.picture ?? ""));
    words.textContent = step.text.split("\n")[0] ?? "";
  };
  example.then(show, () => (words.textContent = "The example could not be drawn."));
  return (await ask("lesson-dialog")) === "practise";
}
