import type { Hint, Level, Step } from "../package/types.js";
import { ARROWS, type Named } from "./lessons.js";
import { cellOf, digitWith, symbol } from "./notation.js";
import type { Play } from "./play.js";
import { drawnMarks, follow } from "./progress.js";
import type { Mode, Source, Stage } from "./stage.js";

/** Those before the answer. */
const STAGES: { level: Level; heading: string; next: string }[] = [
  { level: "where", heading: "Hint: where to look", next: "What to look for" },
  { level: "technique", heading: "Hint: what to look for", next: "Show me" },
];

/** What is on show, and what the buttons beside Close do. */
interface View {
  heading: string;
  text: string;
  picture?: string;
  step?: Named;
  label: string;
  onward?: () => void;
  back?: () => void;
}

/** The text has a line for each step, and there may be dozens. The picture shows the first. */
function firstOf(text: string): string {
  const [first = "", ...others] = text.split("\n");
  return others.length > 0
    ? `${first}\nThat is the first of ${others.length + 1} steps to a digit.`
    : first;
}

/** A hint, given away stage by stage. The cursor stays in sight, and any move closes the hint. */
export class Hinting implements Mode {
  readonly name = "hint";
  #view: View = { heading: "Hint", text: "", label: "Next" };

  /** An exercise has its own step, which is shown at once. */
  constructor(
    readonly stage: Stage,
    readonly play: Play,
    step?: Step,
  ) {
    play.save({ unaided: false });
    stage.switchTo(this);
    if (step) this.#showStep([step], 0);
    else this.#ask(0);
  }

  hint(): void {
    this.#view.onward?.();
  }

  close(): Play {
    this.play.resume();
    return this.play;
  }

  pressed(): void {
    this.close();
  }

  digit(digit: number, source: Source): void {
    this.close().digit(digit, source);
  }

  erase(): void {
    this.close().erase();
  }

  undo(): void {
    this.close().undo();
  }

  redo(): void {
    this.close().redo();
  }

  async #fetch(level: Level): Promise<Hint> {
    const { game, progress, saved } = this.play.session;
    this.#show({ ...this.#view, onward: undefined, back: undefined });
    const pictures = {
      bare: true,
      candidates: saved.auto,
      marks: drawnMarks(progress, saved.auto, this.play.layout),
    };
    return this.stage.work("Looking for a hint", (engine) =>
      engine.call("hint", game, { level, pictures }),
    );
  }

  #ask(index: number): void {
    const { level = "full", heading = "", next = "" } = STAGES[index] ?? {};
    const show = ({ text, picture, mistakes, pointers, steps }: Hint): void => {
      if (mistakes.length > 0) {
        const label = mistakes.length > 1 ? "Correct them" : "Correct it";
        // Only the full hint has the digits that the marks lack.
        const correct = async (): Promise<void> =>
          this.#apply(await this.#fetch("full"), "Corrected.");
        const onward = (): void => this.stage.run(correct());
        this.#show({ heading: "Hint: a mistake first", text, picture, label, onward });
      } else if (pointers.length === 0) {
        this.#show({
          heading: "Hint",
          text: `${text}\nShow every step ends with the solution.`,
          label: "Next",
        });
      } else if (level === "full") {
        this.#showStep(steps, 0);
      } else {
        const [step, onward] = [pointers[0], (): void => this.#ask(index + 1)];
        this.#show({ heading, text: firstOf(text), picture, step, label: next, onward });
      }
    };
    this.stage.run(this.#fetch(level).then(show));
  }

  #showStep(steps: Step[], index: number): void {
    const [step, isLast] = [steps[index], index + 1 >= steps.length];
    const { layout } = this.play;
    const placed = step?.placements.map(
      ({ cell, digit }) => `${symbol(digitWith(digit, layout), layout)} is entered in ${cell}.`,
    );
    this.#show({
      heading: steps.length > 1 ? `Hint: step ${index + 1} of ${steps.length}` : "Hint: the answer",
      text: `${step?.text ?? ""}\n${step?.links.length ? ARROWS : ""}`,
      picture: step?.picture,
      step,
      label: isLast ? "Apply" : "Next",
      onward: isLast
        ? () => this.#apply({ mistakes: [], steps }, placed?.join(" "))
        : () => this.#showStep(steps, index + 1),
      back: index > 0 ? () => this.#showStep(steps, index - 1) : undefined,
    });
  }

  #show(view: View): void {
    const { stage } = this;
    this.#view = view;
    stage.heading(view.heading);
    stage.board.cover(view.picture);
    stage.offerLesson(view.step);
    stage.panel.show(view.text, [
      { label: "Close", run: () => this.close() },
      { label: "Back", run: view.back },
      { label: view.label, run: view.onward, isPrimary: true },
    ]);
    stage.panel.focus();
  }

  #apply(hint: Pick<Hint, "mistakes" | "steps">, message?: string): void {
    this.play.refresh();
    if (this.stage.mode !== this) return;
    const [placed] = hint.steps.flatMap((step) => step.placements);
    if (placed) this.stage.board.select(cellOf(placed.cell, this.play.layout));
    this.close().change((progress) => follow(progress, hint, this.play.layout), message);
  }
}
