import type { Step } from "../package/types.js";
import { digitsOf, setsOf } from "./notation.js";
import type { Play } from "./play.js";
import type { Mode, Stage } from "./stage.js";

/** The whole solution, a step at a time. The game stays as it is. */
export class Walk implements Mode {
  readonly name = "walk";
  #steps: Step[] = [];
  #solution = "";
  /** From 0. The one after the last step shows the solution. */
  #index = 0;

  constructor(
    readonly stage: Stage,
    readonly play: Play,
  ) {
    stage.switchTo(this);
    stage.run(this.#prepare());
  }

  step(by: number): void {
    if (this.#solution) this.#show(this.#index + by);
  }

  close(): void {
    this.play.resume();
  }

  async #prepare(): Promise<void> {
    const { givens } = this.play.saved;
    const [steps, { solution }] = await this.stage.work("Working out every step", (engine) =>
      Promise.all([
        engine.call("explain", givens, { deep: true, pictures: { bare: true } }),
        engine.call("solve", givens),
      ]),
    );
    [this.#steps, this.#solution] = [steps, solution ?? ""];
    this.#show(0);
    this.stage.panel.focus();
  }

  #show(wanted: number): void {
    const { board, panel } = this.stage;
    const count = this.#steps.length;
    const index = (this.#index = Math.max(0, Math.min(wanted, count)));
    const step = this.#steps[index];
    const givens = digitsOf(this.play.saved.givens);
    // The cells are under the picture, for a screen reader.
    board.show(
      step
        ? { givens, entries: digitsOf(step.board), marks: setsOf(step.candidates) }
        : { givens, entries: digitsOf(this.#solution), isSolved: true },
    );
    board.cover(step?.picture);
    this.stage.heading(step ? `Step ${index + 1} of ${count}` : "The solution");
    const go = (by: number, canGo: boolean): (() => void) | undefined =>
      canGo ? () => this.step(by) : undefined;
    const actions = [
      { label: "Close", run: () => this.close() },
      { label: "Back", run: go(-1, index > 0) },
      { label: "Next", run: go(1, index < count), isPrimary: true },
    ];
    const move = (value: number): void => this.#show(value - 1);
    panel.show(step?.text ?? `Solved in ${count} steps.`, actions, {
      value: index + 1,
      most: count + 1,
      move,
    });
  }
}
