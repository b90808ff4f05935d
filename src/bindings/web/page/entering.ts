import type { FileRecord } from "../package/types.js";
import { find } from "./dom.js";
import { clashesOf } from "./display.js";
import { History } from "./history.js";
import { blank, digitsOf, lineOf, sentence, setsOf } from "./notation.js";
import type { Action } from "./panel.js";
import { fromGame, type Progress } from "./progress.js";
import { Cancelled, type Remote } from "./remote.js";
import type { Layout } from "./layout.js";
import type { Mode, Source, Stage } from "./stage.js";
import { areCells, areMoves, isWhole, keep, recall } from "./storage.js";
import { gameOf, type Saved } from "./store.js";
import { classicFault, countWords, FEWEST_CLUES, levelWithin, MOST_COUNTED } from "./verdict.js";

const INVITATION =
  "Type the clues row by row, with Space or 0 for a blank. Or tap a cell, and then a digit.";
const LOST_MARK = "The pencilmarks lack a digit that is right.";

export interface Exits {
  play(game: Saved): void;
  back(text: string): void;
}

/** A puzzle that is typed in, or one of those that were read, with the verdict on it. */
export class Entering implements Mode {
  readonly name = "enter";
  #layout: Layout;
  #history = new History({ digits: blank(9) });
  /** Whether the true candidates are shown. Until that is said, they are for an unfinished variant. */
  #showsCandidates?: boolean;
  /** The cell that the last key has filled, until the cursor is moved in another way. */
  #typed?: number;
  /** Whether it is the draft, which is kept until it is played. */
  #isDraft = false;
  #index = 0;
  /** What came with the record, for as long as its givens are unchanged. */
  #extra?: { givens: string; puzzle: string; progress: Progress };

  constructor(
    readonly stage: Stage,
    readonly exits: Exits,
    readonly records: FileRecord[] = [],
  ) {
    stage.switchTo(this);
    stage.board.layout = this.#layout = stage.classic;
    stage.board.select(0);
    stage.run(records.length > 0 ? this.#open(0) : this.#openDraft());
    stage.board.focus();
  }

  /** A key goes on to the next cell, so that a puzzle can be typed in one go. */
  digit(digit: number, source: Source): void {
    const { board } = this.stage;
    const cell = board.cursor;
    if (source === "button") {
      this.#set(cell, this.#history.now.digits[cell] === digit ? 0 : digit);
      return;
    }
    board.select(Math.min(cell + 1, this.#layout.size ** 2 - 1));
    board.focus();
    this.#typed = cell;
    this.#set(cell, digit);
  }

  moved(): void {
    this.#typed = undefined;
  }

  erase(key?: string): void {
    const { board } = this.stage;
    const goesBack = key === "Backspace" && !this.#history.now.digits[board.cursor];
    board.select(this.#typed ?? Math.max(board.cursor - Number(goesBack), 0));
    this.#set(board.cursor, 0);
  }

  undo(): void {
    this.stage.board.select(this.#history.undo() ?? this.stage.board.cursor);
    this.#changed();
  }

  redo(): void {
    this.stage.board.select(this.#history.redo() ?? this.stage.board.cursor);
    this.#changed();
  }

  toggleAuto(): void {
    this.#showsCandidates = !this.#showsCandidates;
    this.stage.run(this.#judge());
  }

  close(): void {
    const isKept =
      this.#isDraft && (this.#history.now.digits.some(Boolean) || !this.#layout.classic);
    this.exits.back(isKept ? "What you typed is kept under Open, Type it in." : "");
  }

  complain(text: string): void {
    this.#judge(text).catch((error: unknown) => {
      if (!(error instanceof Cancelled)) this.exits.back(text);
    });
  }

  #set(cell: number, digit: number): void {
    const digits = this.#history.now.digits.map((old, index) => (index === cell ? digit : old));
    this.#history.push({ digits });
    this.#changed();
  }

  /** The givens go first, and then the rules. */
  #clear(): void {
    if (!this.#history.now.digits.some(Boolean) && !this.#layout.classic) {
      this.#lay(this.stage.classic, new History({ digits: blank(9) }));
      this.#isDraft = true;
    }
    this.#history.push({ digits: blank(this.#layout.size) });
    this.stage.board.select(0);
    this.#changed();
  }

  #changed(): void {
    const { now, moves, canUndo } = this.#history;
    const rules = this.#layout.classic ? undefined : this.#layout.link;
    this.#isDraft ||= canUndo;
    if (this.#isDraft) keep("draft", { ...now, rules, moves, cursor: this.stage.board.cursor });
    this.stage.run(this.#judge());
  }

  #lay(layout: Layout, history: History<{ digits: readonly number[] }>): void {
    if (this.stage.mode !== this) throw new Cancelled();
    this.stage.board.layout = this.#layout = layout;
    [this.#history, this.#showsCandidates] = [history, undefined];
  }

  async #openDraft(): Promise<void> {
    const { stage } = this;
    const { digits, rules, moves, cursor } = recall("draft");
    const layout =
      typeof rules === "string"
        ? await stage.layoutOf(rules).catch(() => stage.classic)
        : stage.classic;
    const { size } = layout;
    const fits = areCells(digits, size, size) && areMoves(moves, { digits: size }, size);
    if (fits && isWhole(cursor, size * size - 1)) {
      this.#lay(layout, new History<{ digits: readonly number[] }>({ digits }, moves));
      stage.board.select(cursor);
    }
    this.#isDraft = true;
    stage.heading("Your puzzle");
    await this.#judge();
  }

  async #open(index: number): Promise<void> {
    const { stage } = this;
    const record = this.records[(this.#index = index)];
    const text = record?.game?.givens ?? "0".repeat(81);
    const layout = await stage.layoutOf(text);
    const givens = digitsOf(layout === stage.classic ? text : layout.givens);
    this.#lay(layout, new History<{ digits: readonly number[] }>({ digits: givens }));
    this.#isDraft = false;
    this.#extra = record?.game && {
      givens: lineOf(givens),
      puzzle: record.puzzle,
      progress: fromGame(record.game, givens),
    };
    stage.heading(
      this.records.length > 1 ? `Board ${index + 1} of ${this.records.length}` : "Your puzzle",
    );
    await this.#judge(record?.error && sentence(`line ${record.line}: ${record.error}`));
  }

  async #judge(fault?: string): Promise<void> {
    const [{ stage }, layout, givens] = [this, this.#layout, this.#history.now.digits];
    const line = lineOf(givens);
    const extra = this.#extra?.givens === line ? this.#extra : undefined;
    stage.board.show({ givens });
    stage.offerUndo(this.#history);
    this.#tell();
    // The quick worker takes a classic board, so that typing never waits for a rating.
    const [puzzle, survey, diagnosis, { status }] = await stage.work("Checking", async (slow) => {
      const own = layout.classic ? line : await stage.quick.call("withGivens", layout.link, line);
      return Promise.all([
        Promise.resolve(own),
        stage.quick.call("survey", own),
        layout.classic ? stage.quick.call("diagnose", own) : Promise.resolve(null),
        layout.classic ? stage.quick.call("solve", extra?.puzzle ?? own) : slow.call("solve", own),
      ]);
    });
    const clashes = clashesOf(survey, layout.size);
    const display = {
      givens,
      clashes,
      entries: extra?.progress.entries,
      marks: extra?.progress.notes,
    };
    stage.board.show(display);
    if (status === 2 && !layout.classic) this.#showsCandidates ??= true;
    find("candidates", HTMLElement).ariaPressed = String(Boolean(this.#showsCandidates));
    const clues = givens.filter(Boolean).length;
    const isProper = layout.classic ? !diagnosis : status === 1;
    const problem = diagnosis
      ? classicFault(diagnosis, status, clues, clashes.length > 0)
      : `${status === 0 ? "No solution" : "Several solutions"}.`;
    const isEmpty = clues === 0 && layout.classic && !extra;
    const verdict = isProper ? "One solution." : (fault ?? (isEmpty ? INVITATION : problem));
    this.#tell(verdict);
    if (this.#showsCandidates && status > 0) {
      const found = await this.#go(verdict, "Finding the candidates", (engine) =>
        engine.call("candidates", puzzle),
      );
      stage.board.show({ ...display, entries: undefined, marks: setsOf(found) });
      this.#tell(verdict);
    }
    if (isProper) {
      await this.#rate(puzzle, extra?.progress, fault ?? (status === 0 ? LOST_MARK : ""));
    } else if (status === 2 && !fault && (clues >= FEWEST_CLUES || !layout.classic)) {
      const count = await this.#go(verdict, "Counting", (engine) =>
        engine.call("count", puzzle, MOST_COUNTED),
      );
      this.#tell(`${verdict}\n${countWords(count)}`);
    }
  }

  /** Work that follows a verdict. Any change of the board ends it, and so does Cancel. */
  #go<T>(verdict: string, doing: string, call: (engine: Remote) => Promise<T>): Promise<T> {
    return this.stage.work(`${verdict}\n${doing}`, call);
  }

  async #rate(puzzle: string, progress: Progress | undefined, remark: string): Promise<void> {
    const [described, level, hardest] = await this.stage.work(
      "One solution. Rating it",
      async (engine) => {
        const own = await engine.call("describe", puzzle);
        return [own, ...(await levelWithin(engine, puzzle, own))] as const;
      },
    );
    this.#tell(`One solution. ${level}\n${hardest}\n${remark}`, () => {
      if (this.#isDraft) keep("draft", {});
      this.exits.play(gameOf(described, level, progress));
    });
  }

  /** Cancel first ends long work on a variant, which a setter may want to edit on. */
  #cancel(): void {
    if (this.stage.isBusy && !this.#layout.classic) {
      this.stage.cancel();
      this.#tell("Stopped. A change of a given starts the check again.");
    } else {
      this.close();
    }
  }

  /** Without a text, the last one stays until the next is known. */
  #tell(text?: string, play?: () => void): void {
    const turn = (label: string, index: number): Action => ({
      label,
      run: this.records[index] && (() => this.stage.run(this.#open(index))),
    });
    const others =
      this.records.length > 1
        ? [turn("Previous", this.#index - 1), turn("Next", this.#index + 1)]
        : [{ label: "Clear", run: () => this.#clear() }];
    this.stage.panel.show(text, [
      { label: "Cancel", run: () => this.#cancel() },
      ...others,
      { label: "Play", run: play, isPrimary: true },
    ]);
  }
}
