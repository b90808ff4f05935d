import type { Game, Step } from "../package/types.js";
import { find, make } from "./dom.js";
import { ARROWS, lessonOf, stepsOf } from "./lessons.js";
import { digitsOf, setsOf } from "./notation.js";
import type { Play } from "./play.js";
import { follow, toGame } from "./progress.js";
import type { Remote } from "./remote.js";
import type { Mode, Stage } from "./stage.js";

/** The rating of a naked single. A step above it is more than finding a digit's last place. */
const HARDEST_SINGLE = 2.3;

/** The steps of a variant have no rating. A longer chain is harder, and one clue alone is easy. */
function hardness({ rating, technique, links }: Step): number {
  const isSimple = /single|simple/.test(technique);
  return rating || (isSimple ? 0 : 3 + links.length);
}

/** The rest of the solution, a step at a time. The game stays as it is. */
export class Walkthrough implements Mode {
  readonly name = "walk";
  readonly #slider = find("position", HTMLInputElement);
  readonly #list = find("steps", HTMLSelectElement);
  #steps: Step[] = [];
  #solution = "";
  /** From 0. The one after the last step shows the solution. */
  #index = 0;
  #hadMistakes = false;

  constructor(
    readonly stage: Stage,
    readonly play: Play,
  ) {
    play.save({ unaided: false });
    stage.switchTo(this);
    this.#list.replaceChildren();
    this.#slider.oninput = () => this.step(this.#slider.valueAsNumber - 1 - this.#index);
    this.#list.oninput = () => this.step(this.#list.selectedIndex - this.#index);
    this.#offer("");
    stage.run(this.#prepare());
  }

  step(by: number): void {
    if (this.#solution) this.#show(this.#index + by);
  }

  close(): void {
    this.play.resume();
  }

  /** Where the player stands, less any mistakes. A game that is won is walked from its start. */
  async #start(engine: Remote): Promise<Game | string> {
    const { game, progress, saved } = this.play.session;
    const { mistakes, steps } = await engine.call("hint", game);
    this.#hadMistakes = mistakes.length > 0;
    if (!this.#hadMistakes && steps.length === 0) return saved.puzzle;
    const { layout } = this.play;
    return toGame(
      saved.puzzle,
      follow(progress, { mistakes, steps: [] }, layout),
      saved.auto,
      layout,
    );
  }

  async #prepare(): Promise<void> {
    const [steps, { solution }] = await this.stage.work("Working out every step", async (engine) =>
      Promise.all([
        stepsOf(engine, await this.#start(engine)),
        engine.call("solve", this.play.session.saved.puzzle),
      ]),
    );
    [this.#steps, this.#solution] = [steps, solution ?? ""];
    const hardest = Math.max(...steps.map(hardness));
    const entry = (step: Step, index: number): string => {
      const stars = hardness(step) <= HARDEST_SINGLE ? "" : hardness(step) < hardest ? " ★" : " ★★";
      return `${index + 1}. ${lessonOf(step)?.title ?? step.text.replace(/:.*/s, "")}${stars}`;
    };
    const entries = [...steps.map(entry), "The solution"];
    this.#list.replaceChildren(...entries.map((text) => make("option", {}, text)));
    // Beside the board there is room to show it open.
    this.#list.size = Number(getComputedStyle(this.#list).getPropertyValue("--rows"));
    this.#slider.max = String(entries.length);
    this.#show(0);
    this.stage.panel.focus();
  }

  #show(wanted: number): void {
    const [{ board }, { layout }] = [this.stage, this.play];
    const count = this.#steps.length;
    const index = (this.#index = Math.max(0, Math.min(wanted, count)));
    const step = this.#steps[index];
    const givens = digitsOf(this.play.session.saved.givens, layout);
    // The cells are under the picture, for a screen reader.
    board.show(
      step
        ? { givens, entries: digitsOf(step.board, layout), marks: setsOf(step.candidates, layout) }
        : { givens, entries: digitsOf(this.#solution, layout), isSolved: true },
    );
    board.cover(step?.picture);
    this.stage.heading(step ? `Step ${index + 1} of ${count}` : "The solution");
    this.stage.offerLesson(step);
    [this.#slider.valueAsNumber, this.#list.selectedIndex] = [index + 1, index];
    const last = this.#steps.at(-1);
    const isReached = last?.placements.length === 1 && last.board.split(".").length === 2;
    const end = isReached
      ? `Solved in ${count} steps.`
      : "No technique finds another digit. This is the solution.";
    const lines = [
      step?.text ?? end,
      step?.links.length ? ARROWS : "",
      index === 0 && this.#hadMistakes ? "Your game has mistakes, which are left out here." : "",
    ];
    this.#offer(lines.join("\n"));
  }

  #offer(text: string): void {
    const go = (by: number, canGo: boolean): (() => void) | undefined =>
      canGo ? () => this.step(by) : undefined;
    this.stage.panel.show(text, [
      { label: "Close", run: () => this.close() },
      { label: "Back", run: go(-1, this.#index > 0) },
      { label: "Next", run: go(1, this.#index < this.#steps.length), isPrimary: true },
    ]);
  }
}
