import type { Hint, Level } from "../package/types.js";
import { cellOf } from "./notation.js";
import type { Action } from "./panel.js";
import type { Play } from "./play.js";
import { follow } from "./progress.js";
import type { Mode, Stage } from "./stage.js";

/** Those before the answer. */
const STAGES: { level: Level; heading: string; next: string }[] = [
  { level: "where", heading: "Hint: where to look", next: "What to look for" },
  { level: "technique", heading: "Hint: what to look for", next: "Show me" },
];

/** The text has a line for each step, and there may be dozens. The picture shows the first. */
function firstOf(text: string): string {
  const [first = "", ...others] = text.split("\n");
  return others.length > 0
    ? `${first}\nThat is the first of ${others.length + 1} steps to a digit.`
    : first;
}

/** A hint, given away stage by stage. */
export class Hinting implements Mode {
  readonly name = "hint";
  /** What the main button does. */
  #onward?: () => void;

  constructor(
    readonly stage: Stage,
    readonly play: Play,
  ) {
    stage.switchTo(this);
    stage.run(this.#ask(0));
  }

  hint(): void {
    this.#onward?.();
  }

  close(): void {
    this.play.resume();
  }

  press(): void {
    this.close();
  }

  digit(digit: number, how: "key" | "shift" | "button"): void {
    this.close();
    this.play.digit(digit, how);
  }

  async #ask(index: number): Promise<void> {
    const { level = "full", heading = "", next = "" } = STAGES[index] ?? {};
    this.#onward = undefined;
    if (
      index === 0 &&
      (await this.stage.work("Looking", () => this.stage.quick.call("survey", this.play.game)))
        .solved
    ) {
      this.close();
      return;
    }
    const hint = await this.stage.work("Looking for a hint", (engine) =>
      engine.call("hint", this.play.game, {
        level,
        pictures: { bare: true, candidates: this.play.progress.auto },
      }),
    );
    if (hint.mistakes.length > 0) {
      const label = hint.mistakes.length > 1 ? "Correct them" : "Correct it";
      this.#show("Hint: a mistake first", hint.text, hint.picture, label, () =>
        this.#apply(hint, "Corrected."),
      );
    } else if (level === "full") {
      this.#showStep(hint, 0);
    } else {
      this.#show(heading, firstOf(hint.text), hint.picture, next, () =>
        this.stage.run(this.#ask(index + 1)),
      );
    }
  }

  #showStep(hint: Hint, index: number): void {
    const { text = "", picture } = hint.steps[index] ?? {};
    const count = hint.steps.length;
    const back = {
      label: "Back",
      run: index > 0 ? () => this.#showStep(hint, index - 1) : undefined,
    };
    const [heading, others] =
      count > 1 ? [`Hint: step ${index + 1} of ${count}`, [back]] : ["Hint: the answer", []];
    if (index + 1 < count) {
      this.#show(heading, text, picture, "Next", () => this.#showStep(hint, index + 1), others);
    } else {
      const placed = hint.steps
        .flatMap((step) => step.placements)
        .map(({ cell, digit }) => `${digit} is entered in ${cell}.`);
      this.#show(
        heading,
        text,
        picture,
        "Apply",
        () => this.#apply(hint, placed.join(" ")),
        others,
      );
    }
  }

  #show(
    heading: string,
    text: string,
    picture: string | undefined,
    label: string,
    onward: () => void,
    others: Action[] = [],
  ): void {
    this.#onward = onward;
    this.stage.heading(heading);
    this.stage.board.cover(picture);
    this.stage.panel.show(text, [
      { label: "Close", run: () => this.close() },
      ...others,
      { label, run: onward, isPrimary: true },
    ]);
    this.stage.panel.focus();
  }

  #apply(hint: Hint, message: string): void {
    const [placed] = hint.steps.flatMap((step) => step.placements);
    if (placed) this.stage.board.select(cellOf(placed.cell));
    this.play.resume();
    this.play.change(follow(this.play.progress, hint, this.stage.peers), message);
  }
}
