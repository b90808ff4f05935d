import type { Game } from "../package/types.js";
import { find } from "./dom.js";
import { clashesOf } from "./display.js";
import { loadDraft, saveShown, type Draft } from "./drafts.js";
import { History } from "./history.js";
import { blank, CLASSIC, countWords, digitsOf, kindOf, lineOf, MOST_COUNTED } from "./notation.js";
import { setsOf } from "./notation.js";
import type { Action } from "./panel.js";
import { fromGame, type Progress } from "./progress.js";
import { Cancelled, type Remote } from "./remote.js";
import type { Layout } from "./layout.js";
import type { Mode, Source, Stage } from "./stage.js";
import { gameOf, type Saved } from "./store.js";
import { classicFault, FEWEST_CLUES, levelWithin } from "./verdict.js";

const INVITATION =
  "Type the clues row by row, with Space or 0 for a blank. Or tap a cell, and then a digit.";
const LOST_MARK = "The pencilmarks lack a digit that is right.";

export interface Exits {
  play(game: Saved): Promise<void>;
  /** For a puzzle with one solution. */
  rateAndPlay(game: Game): Promise<void>;
  back(text?: string): void;
}

/** A classic puzzle that is typed in or read, or a board of a list, with the verdict on it. */
export class Entering implements Mode {
  readonly name = "enter";
  #layout: Layout;
  #history = new History({ digits: blank(CLASSIC) });
  /** Whether the true candidates are shown. */
  #showsCandidates = false;
  /** Whether they have been shown, after which a game cannot set a best time. */
  #isGivenAway = false;
  /** The cell that the last key has filled, until the cursor is moved in another way. */
  #typed?: number;
  /** Whether the board in view is laid out. Until then, no key may change it. */
  #isLaid = false;
  /** The givens of that board as it was read. */
  #read: readonly number[] = [];
  /** What came with the record, for as long as its givens are unchanged. */
  #extra?: { givens: string; puzzle: string; progress?: Progress };

  constructor(
    readonly stage: Stage,
    readonly exits: Exits,
    public draft: Draft,
  ) {
    stage.switchTo(this);
    this.#layout = stage.classic;
    this.#turnTo(draft.index);
    stage.board.focus();
  }

  /** Takes over what another tab has done to the draft. */
  refresh(): void {
    const stored = loadDraft(this.draft.id);
    if (!stored || stored.played === this.draft.played) return;
    this.draft = stored;
    this.#turnTo(stored.index, false);
  }

  /** The board in view. */
  async game(): Promise<Game> {
    const line = lineOf(this.#history.now.digits, this.#layout);
    return { givens: await this.#puzzleWith(line) };
  }

  /** A key goes on to the next cell, so that a puzzle can be typed in one go. */
  digit(digit: number, source: Source): void {
    const { board } = this.stage;
    const cell = board.cursor;
    if (source === "button") {
      this.#set(cell, this.#history.now.digits[cell] === digit ? 0 : digit);
      return;
    }
    // The last cell has none after it, and keeps its digit.
    if (this.#typed === cell) return;
    board.select(Math.min(cell + 1, this.#layout.places.length - 1));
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

  restart(): void {
    this.#history.push({ digits: this.#read });
    this.#changed();
  }

  close(): void {
    this.exits.back();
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

  #clear(): void {
    this.#history.push({ digits: blank(this.#layout) });
    this.stage.board.select(0);
    this.#changed();
  }

  #changed(): void {
    const [{ now, moves, canUndo, canRedo }, { boards, index }] = [this.#history, this.draft];
    if (!this.#isLaid) return;
    if (boards[index] && (canUndo || canRedo)) boards[index].mend = { ...now, moves };
    this.#save();
    this.stage.run(this.#judge());
  }

  /** A board on which nothing was ever typed is not worth a place in the list. */
  #save(): void {
    const [{ draft }, { classic, description }] = [this, this.#layout];
    const { digits } = this.#history.now;
    if (classic && !digits.some(Boolean) && draft.boards.length === 1 && !draft.boards[0]?.mend)
      return;
    const [{ cursor }, kind] = [this.stage.board, classic ? "" : kindOf(description)];
    this.draft = saveShown({ ...draft, cursor, kind }, digits, this.#layout);
  }

  /** What another tab has saved is not saved again, or the two would never stop. */
  #turnTo(index: number, saves = true): void {
    const cursor = index === this.draft.index ? this.draft.cursor : 0;
    [this.draft, this.#isLaid] = [{ ...this.draft, index, cursor }, false];
    this.#history = new History({ digits: blank(this.#layout) });
    const show = (): void => {
      if (saves) this.#save();
      this.stage.run(this.#judge());
    };
    this.#lay().then(show, (error: unknown) => {
      if (!(error instanceof Cancelled))
        this.exits.back(`That board cannot be opened: ${(error as Error).message}`);
    });
  }

  async #lay(): Promise<void> {
    const { stage, draft } = this;
    const { boards, index, cursor } = draft;
    const { puzzle = "", game = { givens: "" }, mend } = boards[index] ?? {};
    const layout = await stage.layoutOf(game.givens);
    if (stage.mode !== this || draft !== this.draft) throw new Cancelled();
    const read = digitsOf(layout === stage.classic ? game.givens : layout.givens, layout);
    if (mend && mend.digits.length !== read.length) throw new Error("its draft is damaged");
    stage.board.layout = this.#layout = layout;
    stage.board.select(Math.min(cursor, read.length - 1));
    this.#history = new History({ digits: mend?.digits ?? read }, mend?.moves);
    [this.#read, this.#isLaid, this.#showsCandidates] = [read, true, false];
    const progress = game.entries === undefined ? undefined : fromGame(game, read, layout);
    this.#extra = { givens: lineOf(read, layout), puzzle, progress };
    stage.heading(boards.length > 1 ? `Board ${index + 1} of ${boards.length}` : "Your puzzle");
  }

  async #puzzleWith(line: string): Promise<string> {
    const { classic, link } = this.#layout;
    return classic ? line : this.stage.quick.call("withGivens", link, line);
  }

  async #judge(complaint?: string): Promise<void> {
    const [{ stage }, layout, givens] = [this, this.#layout, this.#history.now.digits];
    const line = lineOf(givens, layout);
    const extra = this.#extra?.givens === line ? this.#extra : undefined;
    const fault = complaint ?? (extra && this.draft.boards[this.draft.index]?.fault);
    stage.board.show({ givens });
    stage.offerUndo(this.#history);
    this.#tell();
    // The quick worker takes a classic board, so that typing never waits for a rating.
    const [puzzle, survey, diagnosis, { status }] = await stage.work("Checking", async (slow) => {
      const own = await this.#puzzleWith(line);
      return Promise.all([
        Promise.resolve(own),
        stage.quick.call("survey", own),
        layout.classic ? stage.quick.call("diagnose", own) : Promise.resolve(null),
        layout.classic ? stage.quick.call("solve", extra?.puzzle ?? own) : slow.call("solve", own),
      ]);
    });
    const clashes = clashesOf(survey, layout);
    const display = {
      givens,
      clashes,
      entries: extra?.progress?.entries,
      marks: extra?.progress?.notes,
    };
    stage.board.show(display);
    find("candidates", HTMLElement).ariaPressed = String(this.#showsCandidates);
    const clues = givens.filter(Boolean).length;
    const isProper = layout.classic ? !diagnosis : status === 1;
    const problem = diagnosis
      ? classicFault(diagnosis, status, clues, clashes.length > 0)
      : `${status === 0 ? "No solution" : "Several solutions"}.`;
    const isEmpty = clues === 0 && layout.classic && !extra?.progress;
    const verdict = isProper ? "One solution." : (fault ?? (isEmpty ? INVITATION : problem));
    this.#tell(verdict);
    if (this.#showsCandidates && status > 0) {
      const found = await this.#go(verdict, "Finding the candidates", (engine) =>
        engine.call("candidates", puzzle),
      );
      this.#isGivenAway = true;
      stage.board.show({ ...display, entries: undefined, marks: setsOf(found, layout) });
      this.#tell(verdict);
    }
    if (isProper) {
      await this.#rate(puzzle, extra?.progress, fault ?? (status === 0 ? LOST_MARK : ""));
    } else if (status === 2 && !fault && layout.classic && clues >= FEWEST_CLUES) {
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
    const game = gameOf(described, level, progress);
    game.unaided &&= !this.#isGivenAway;
    this.#tell(`One solution. ${level}\n${hardest}\n${remark}`, () =>
      this.stage.run(this.exits.play(game)),
    );
  }

  /** Without a text, the last one stays until the next is known. */
  #tell(text?: string, play?: () => void): void {
    const { boards, index } = this.draft;
    const turn = (label: string, to: number): Action => ({
      label,
      run: boards[to] && (() => this.#turnTo(to)),
    });
    const others =
      boards.length > 1
        ? [turn("Previous", index - 1), turn("Next", index + 1)]
        : [{ label: "Clear", run: () => this.#clear() }];
    this.stage.panel.show(text, [
      { label: "Cancel", run: () => this.close() },
      ...others,
      { label: "Play", run: play, isPrimary: true },
    ]);
  }
}
