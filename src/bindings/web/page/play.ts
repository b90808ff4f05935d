import type { Game, Survey } from "../package/types.js";
import { find } from "./dom.js";
import { History } from "./history.js";
import { cellOf, DIGITS, digitsOf, setsOf } from "./notation.js";
import { enter, erase, toGame, toggleMark, type Progress } from "./progress.js";
import type { Mode, Stage } from "./stage.js";
import { save, type Saved } from "./store.js";

/** Where playing leads. */
export interface Exits {
  hint(play: Play): void;
  newPuzzle(): void;
}

/** A game on the board. */
export class Play implements Mode {
  readonly name = "play";
  readonly #givens: readonly number[];
  readonly #history: History<Progress>;
  #isMarking = false;
  #isSaved = true;

  constructor(
    readonly stage: Stage,
    readonly saved: Saved,
    readonly exits: Exits,
  ) {
    this.#givens = digitsOf(saved.givens);
    this.#history = new History(saved.progress);
  }

  get progress(): Progress {
    return this.#history.now;
  }

  get game(): Game {
    return toGame(this.saved.givens, this.progress);
  }

  /** Puts the game on the board, or back on it. */
  resume(message = ""): void {
    this.stage.switchTo(this);
    this.stage.heading(this.saved.level);
    this.#showMarking();
    this.#update(message);
    if (document.activeElement === document.body || document.activeElement?.closest("#panel"))
      this.stage.board.focus();
  }

  change(progress: Progress, message = ""): void {
    this.#history.push(progress);
    this.#update(message);
  }

  /** Takes over what another tab has done, without saving it back. */
  adopt(progress: Progress): void {
    this.#history.push(progress);
    if (this.stage.mode === this) this.stage.run(this.#draw(""));
  }

  digit(digit: number, how: "key" | "shift" | "button"): void {
    const cell = this.stage.board.selected;
    const entry = this.progress.entries[cell];
    if (this.#givens[cell]) return;
    if (this.#isMarking === (how === "shift")) {
      const peers = this.stage.peers[cell] ?? [];
      this.change(
        entry === digit && how === "button"
          ? erase(this.progress, cell)
          : enter(this.progress, cell, digit, peers),
      );
    } else if (!entry) {
      this.change(toggleMark(this.progress, cell, digit));
    }
  }

  erase(): void {
    this.change(erase(this.progress, this.stage.board.selected));
  }

  undo(): void {
    this.#history.undo();
    this.#update("");
  }

  redo(): void {
    this.#history.redo();
    this.#update("");
  }

  hint(): void {
    this.exits.hint(this);
  }

  toggleMarks(): void {
    this.#isMarking = !this.#isMarking;
    this.#showMarking();
  }

  toggleAuto(): void {
    this.change({ ...this.progress, auto: !this.progress.auto });
  }

  #showMarking(): void {
    find("marks", HTMLElement).setAttribute("aria-pressed", String(this.#isMarking));
    find("pad", HTMLElement).classList.toggle("marking", this.#isMarking);
  }

  #update(message: string): void {
    const wasSaved = this.#isSaved;
    this.#isSaved = save({ ...this.saved, played: Date.now(), progress: this.progress });
    const warning = wasSaved && !this.#isSaved ? "This game cannot be saved in this browser." : "";
    const text = `${message}\n${warning}`.trim();
    this.stage.panel.show(text);
    this.stage.run(this.#draw(text));
  }

  async #draw(message: string): Promise<void> {
    const { progress, stage } = this;
    const survey = await stage.quick.call("survey", this.game);
    if (progress !== this.progress || stage.mode !== this) return;
    const clashes = survey.clashes.flat().map(cellOf);
    const marks = progress.auto ? this.#automatic(survey) : progress.notes;
    stage.board.show({
      givens: this.#givens,
      entries: progress.entries,
      marks,
      clashes,
      isSolved: survey.solved,
    });
    stage.offerUndo(this.#history);
    find("auto", HTMLElement).setAttribute("aria-pressed", String(progress.auto));
    const filled = [...this.#givens, ...progress.entries];
    const isSpent = (digit: number): boolean =>
      filled.filter((other) => other === digit).length >= 9;
    DIGITS.forEach((digit) =>
      find(`digit-${digit}`, HTMLElement).classList.toggle("spent", isSpent(digit)),
    );
    if (survey.solved) {
      stage.panel.show(`${message}\nSolved. Well done!`, [
        { label: "New puzzle", run: () => this.exits.newPuzzle(), isPrimary: true },
      ]);
    } else if (!message && clashes.includes(stage.board.selected)) {
      stage.panel.show("This digit is already in its row, column or box.");
    }
  }

  /** To the engine, a cell in which all are ruled out is one without marks. */
  #automatic({ candidates }: Survey): number[] {
    return setsOf(candidates).map((set, cell) => set & ~(this.progress.struck[cell] ?? 0));
  }
}
