import type { FileRecord } from "../package/types.js";
import { History } from "./history.js";
import { BLANK, cellOf, digitsOf, levelOf, lineOf, sentence } from "./notation.js";
import type { Action } from "./panel.js";
import { fromGame, UNTOUCHED, type Progress } from "./progress.js";
import type { Mode, Stage } from "./stage.js";
import type { Saved } from "./store.js";

/** No puzzle has fewer clues. Until there are so many, that is all there is to say. */
const FEWEST_CLUES = 17;
const LOST_MARK = "The pencilmarks lack a digit that is right.";

export interface Exits {
  play(game: Saved): void;
  back(): void;
}

/** A puzzle that is typed in, or one of those that were read, with the verdict on it. */
export class Entering implements Mode {
  readonly name = "enter";
  #history = new History(BLANK);
  #index = 0;
  /** What came with the record, for as long as its givens are unchanged. */
  #extra?: { givens: string; puzzle: string; progress: Progress };

  constructor(
    readonly stage: Stage,
    readonly exits: Exits,
    readonly records: FileRecord[] = [],
  ) {
    stage.switchTo(this);
    stage.board.select(0);
    this.#open(0);
    stage.board.focus();
  }

  /** A key goes on to the next cell, so that a puzzle can be typed in one go. */
  digit(digit: number, how: "key" | "shift" | "button"): void {
    const cell = this.stage.board.selected;
    this.#set(cell, how === "button" && this.#history.now[cell] === digit ? 0 : digit);
    if (how !== "button") this.stage.board.select(Math.min(cell + 1, 80));
  }

  erase(key?: string): void {
    const { board } = this.stage;
    if (key === "Backspace" && !this.#history.now[board.selected])
      board.select(Math.max(board.selected - 1, 0));
    if (key?.length === 1) this.digit(0, "key");
    else this.#set(board.selected, 0);
  }

  undo(): void {
    this.#history.undo();
    this.stage.run(this.#judge());
  }

  redo(): void {
    this.#history.redo();
    this.stage.run(this.#judge());
  }

  close(): void {
    this.exits.back();
  }

  complain(text: string): void {
    this.stage.run(this.#judge(text));
  }

  #set(cell: number, digit: number): void {
    this.#history.push(this.#history.now.map((old, index) => (index === cell ? digit : old)));
    this.stage.run(this.#judge());
  }

  #open(index: number): void {
    const record = this.records[(this.#index = index)];
    const givens = record?.game ? digitsOf(record.game.givens) : BLANK;
    this.#history = new History(givens);
    this.#extra = record?.game && {
      givens: lineOf(givens),
      puzzle: record.puzzle,
      progress: fromGame(record.game, givens),
    };
    this.stage.heading(
      this.records.length > 1 ? `Board ${index + 1} of ${this.records.length}` : "Your puzzle",
    );
    this.stage.run(this.#judge(record?.error && sentence(`line ${record.line}: ${record.error}`)));
  }

  async #judge(fault?: string): Promise<void> {
    const { stage } = this;
    const givens = this.#history.now;
    const line = lineOf(givens);
    const extra = this.#extra?.givens === line ? this.#extra : undefined;
    stage.board.show({ givens });
    stage.offerUndo(this.#history);
    // The quick worker answers first, so that typing never waits for a rating.
    const [survey, diagnosis, withMarks] = await stage.work("Checking", () =>
      Promise.all([
        stage.quick.call("survey", line),
        stage.quick.call("diagnose", line),
        stage.quick.call("solve", extra?.puzzle ?? line),
      ]),
    );
    const clashes = survey.clashes.flat().map(cellOf);
    stage.board.show({
      givens,
      clashes,
      entries: extra?.progress.entries,
      marks: extra?.progress.notes,
    });
    const clues = givens.filter(Boolean).length;
    if (fault && diagnosis) {
      this.#tell(fault);
    } else if (clues === 0 && !extra) {
      this.#tell(
        "Type the clues row by row, with Space or 0 for a blank. Or tap a cell, and then a digit.",
      );
    } else if (!diagnosis) {
      await this.#rate(
        line,
        extra?.progress ?? UNTOUCHED,
        fault ?? (withMarks.status === 0 ? LOST_MARK : ""),
      );
    } else if (withMarks.status === 1) {
      this.#tell(
        "One solution with these pencilmarks, but several from the digits alone, which a game here needs.",
      );
    } else if (withMarks.status === 0) {
      this.#tell(
        `No solution.\n${clashes.length > 0 ? diagnosis.text : "No two clues clash, so one may be wrong or in the wrong cell."}`,
      );
    } else if (clues < FEWEST_CLUES) {
      this.#tell(
        `Several solutions so far.\nA puzzle needs at least ${FEWEST_CLUES} clues, and this has ${clues}.`,
      );
    } else {
      this.#tell(`Several solutions, so a clue may be missing.\n${diagnosis.text}`);
    }
  }

  async #rate(givens: string, progress: Progress, remark: string): Promise<void> {
    this.#tell("One solution.");
    const rated = await this.stage.work("One solution. Rating it", (engine) =>
      engine.call("rate", givens, { deep: true }),
    );
    const level = levelOf(rated);
    const hardest = rated.rating
      ? `Its hardest step: ${(rated.technique ?? "").replaceAll("-", " ")}.`
      : "It is solved already.";
    this.#tell(`One solution. ${level}\n${hardest}\n${remark}`, () => {
      this.exits.play({ givens, level, generated: false, played: 0, progress });
    });
  }

  #tell(text: string, play?: () => void): void {
    const turn = (label: string, index: number): Action => ({
      label,
      run: this.records[index] && (() => this.#open(index)),
    });
    const others =
      this.records.length > 1
        ? [turn("Previous", this.#index - 1), turn("Next", this.#index + 1)]
        : [];
    this.stage.panel.show(text, [
      { label: "Cancel", run: () => this.close() },
      ...others,
      { label: "Play", run: play, isPrimary: true },
    ]);
  }
}
