import { showControls } from "./controls.js";
import { find } from "./dom.js";
import {
  cageWords,
  displayOf,
  filledOf,
  hiddenMarks,
  wrongCells,
  type Findings,
} from "./display.js";
import { bit, digitsOf, symbol } from "./notation.js";
import type { Action } from "./panel.js";
import { changed, COLOURS, erase, toggle, untouched } from "./progress.js";
import type { Layer, Progress, Tool } from "./progress.js";
import type { Session } from "./session.js";
import { setting } from "./settings.js";
import type { Layout } from "./layout.js";
import type { Mode, Source, Stage } from "./stage.js";
import type { Saved } from "./store.js";

/** Where playing leads. */
export interface Exits {
  hint(play: Play): void;
  /** After each move. */
  changed(play: Play): void;
  finish(play: Play): void;
  newPuzzle(): void;
}

/** Seconds. Two tabs whose clocks differ by less than this agree. */
const DRIFT = 1;

const CLASH = "This digit is already in its row, column or box.";
const BREACH = "This digit breaks a rule.";
const FULL = "The board is full, but not right. Hint shows where.";

/** A game on the board. */
export class Play implements Mode {
  readonly name = "play";
  readonly #givens: readonly number[];
  /** They come from the worker, a moment after each move. */
  readonly #findings: Findings;
  /** It stays until the next move. */
  #remark: { text: string; actions: Action[] } = { text: "", actions: [] };
  /** The digit that was chosen on the pad, and is lit everywhere. */
  #held?: number;
  /** The kind of marks that the Marks button goes back to. */
  #kind: Tool = "notes";

  constructor(
    readonly stage: Stage,
    readonly session: Session,
    readonly layout: Layout,
    readonly exits: Exits,
  ) {
    const { puzzle, givens, seconds } = session.saved;
    this.#givens = digitsOf(givens, layout);
    this.#findings = { peers: layout.peers, solution: [] };
    stage.clock.seconds = seconds;
    stage.clock.game = puzzle;
    const solve = async (): Promise<void> => {
      const { solution } = await stage.quick.call("solve", puzzle);
      this.#findings.solution = digitsOf(solution ?? "", layout);
    };
    stage.run(solve());
  }

  /** Puts the game on the board as it was left, which may be paused. */
  open(text = ""): void {
    this.#showAsLeft(text);
    this.save();
  }

  #showAsLeft(text: string): void {
    this.#show(text, []);
    if (!this.session.saved.paused) return;
    this.#cover();
    this.stage.panel.say(text);
  }

  /** Puts the game back on the board, and lets its clock run. */
  resume(text = "", actions: Action[] = []): void {
    this.save({ paused: false });
    this.#show(text, actions);
  }

  #show(text: string, actions: Action[]): void {
    const { stage, session } = this;
    const wasLeft = stage.mode !== this && stage.mode.name !== "hint";
    stage.switchTo({ name: "play" });
    stage.board.layout = this.layout;
    if (wasLeft) stage.board.select(session.saved.cursor);
    stage.mode = this;
    this.#remark = { text, actions };
    this.draw();
    if (document.activeElement === document.body || document.activeElement?.closest("main"))
      stage.board.focus();
  }

  complain(text: string): void {
    this.resume(text);
  }

  /**
   * Takes over what another tab has done. A hint that was made before that is closed. Nothing is saved,
   * since that tab's next move may be on its way, and would be written over.
   */
  refresh(): void {
    const { stage, session } = this;
    const [{ clock, mode }, { played, paused }] = [stage, session.saved];
    const differs = session.refresh();
    if (played === session.saved.played) return;
    clock.seconds = Math.max(clock.seconds, session.saved.seconds);
    // The other tab has not seen the time since this one's last move.
    if (clock.seconds > session.saved.seconds + DRIFT) clock.tellOtherTabs();
    const isInView = ["play", "pause", "hint"].includes(mode.name);
    if (isInView && paused !== session.saved.paused) this.#showAsLeft("");
    else if (differs && mode.name === "hint")
      this.#show("This game has changed in another tab.", []);
    else if (differs) this.draw();
  }

  save(change: Partial<Saved> = {}): void {
    this.refresh();
    const { board, clock, mode } = this.stage;
    const cursor = mode === this ? board.cursor : this.session.saved.cursor;
    this.session.save({ cursor, seconds: clock.seconds, ...change });
    if (!["enter", "edit"].includes(mode.name))
      find("unsaved", HTMLElement).hidden = this.session.isSaved;
  }

  change(move: (progress: Progress) => Progress, text = ""): void {
    this.#act(({ history }) => history.push(move(history.now)), text);
  }

  restart(): void {
    this.resume();
    const next = { ...untouched(this.layout), restart: [Math.floor(this.stage.clock.seconds)] };
    this.change(() => next, "Restarted. Undo brings your digits and your time back.");
  }

  digit(digit: number, source: Source): void {
    const { tool } = this.session.saved;
    const isFirst = source === "button" && setting("digitFirst") === "true";
    const { selection } = this.stage.board;
    const isOnGiven = tool !== "colours" && selection.every((cell) => this.#givens[cell]);
    if (digit === 0) {
      this.erase();
    } else if (isFirst || isOnGiven) {
      this.#held = this.#held === digit ? undefined : digit;
      this.#paint();
    } else {
      const tools = { key: tool, button: tool, shift: "notes", control: "centres" } as const;
      this.#write(digit, tools[source], source === "button");
    }
  }

  pressed(): void {
    if (this.#held) this.#write(this.#held, this.session.saved.tool, true);
  }

  moved(): void {
    if (setting("digitFirst") !== "true") this.#held = undefined;
    this.save();
    this.#paint();
  }

  /** With a kind of mark chosen it erases only those, unless digits cover them all. */
  erase(): void {
    const { auto, tool, progress } = this.session.saved;
    const { selection } = this.stage.board;
    const empty = selection.filter((cell) => !this.#givens[cell] && !progress.entries[cell]);
    const all: Layer[][] = [["entries"], auto ? ["struck"] : ["notes", "centres"], ["colours"]];
    if (tool === "colours") this.change((now) => erase(now, selection, [[tool]]));
    else if (tool === "entries" || empty.length === 0)
      this.change((now) => erase(now, selection, all));
    else this.change((now) => erase(now, empty, [[auto ? "struck" : tool]]));
  }

  undo(): void {
    this.#act(({ history }) => this.#goTo(history.undo()));
  }

  redo(): void {
    this.#act(({ history }) => this.#goTo(history.redo()));
  }

  close(): void {
    this.#held = undefined;
    this.stage.board.select(this.stage.board.cursor);
  }

  hint(): void {
    if (!this.#findings.survey?.solved) this.exits.hint(this);
  }

  pause(): void {
    if (this.#findings.survey?.solved) return;
    this.save({ paused: true });
    this.#cover();
  }

  #cover(): void {
    const resume = (): void => this.resume();
    this.stage.switchTo({ name: "pause", pause: resume, close: resume });
    find("resume", HTMLElement).focus();
  }

  toggleMarks(): void {
    const { tool } = this.session.saved;
    if (tool !== "entries") this.#kind = tool;
    this.use(tool === "entries" ? this.#kind : "entries");
  }

  use(tool: Tool): void {
    this.save({ tool });
    this.#paint();
  }

  toggleAuto(): void {
    this.refresh();
    this.save({ auto: !this.session.saved.auto });
    this.#paint();
  }

  draw(wasMove = false): void {
    const { stage, session } = this;
    const { progress } = session;
    const survey = async (): Promise<void> => {
      const found = await stage.quick.call("survey", session.game);
      if (progress !== session.progress || stage.mode !== this) return;
      const isWon = wasMove && found.solved && !this.#findings.survey?.solved;
      this.#findings.survey = found;
      stage.clock.run(!found.solved);
      this.#paint();
      if (isWon) this.exits.finish(this);
    };
    this.#paint();
    stage.run(survey());
  }

  #act(action: (session: Session) => void, text = ""): void {
    this.refresh();
    const before = this.session.progress;
    action(this.session);
    this.#remark = { text, actions: [] };
    this.save(before === this.session.progress ? {} : { generated: false });
    this.draw(true);
    this.exits.changed(this);
  }

  #goTo(cell?: number): void {
    const { board } = this.stage;
    if (cell !== undefined && !board.selection.includes(cell)) board.select(cell);
  }

  /** Several cells cannot all have one digit, so they get it as a mark. */
  #write(digit: number, wanted: Tool, takesBack: boolean): void {
    this.refresh();
    const { selection } = this.stage.board;
    const { entries } = this.session.progress;
    const open = selection.filter((cell) => !this.#givens[cell]);
    if (wanted === "colours") {
      if (digit <= COLOURS) this.change((now) => toggle(now, "colours", selection, digit));
    } else if (wanted === "entries" && selection.length === 1) {
      const put = (old: number): number => (takesBack && old === digit ? 0 : digit);
      this.change((now) => changed(now, "entries", open, put));
    } else {
      const own = wanted === "centres" ? "centres" : "notes";
      const { saved } = this.session;
      const [layer, hidden] = [
        saved.auto ? "struck" : own,
        hiddenMarks(saved, this.#findings),
      ] as const;
      const empty = open.filter((cell) => !entries[cell]);
      const cells = empty.filter((cell) => !((hidden[cell] ?? 0) & bit(digit)));
      const isRefused = cells.length === 0 && empty.length > 0;
      const place = this.layout.classic ? "this row, column or box" : "a cell that must differ";
      const text = isRefused ? `${symbol(digit, this.layout)} is already in ${place}.` : "";
      this.change((now) => toggle(now, layer, cells, digit), text);
    }
  }

  #paint(): void {
    const { stage, session } = this;
    if (stage.mode !== this) return;
    const { saved } = session;
    const [display, filled] = [displayOf(saved, this.#findings), filledOf(saved)];
    stage.board.show({ ...display, lit: this.#held });
    const { cursor } = stage.board;
    const marked = (display.marks?.[cursor] ?? 0) | (display.centres?.[cursor] ?? 0);
    showControls(saved, filled, filled[cursor] ? 0 : marked, this.#held);
    stage.offerUndo(session.history);
    const isSpoilt = filled.every(Boolean) && wrongCells(saved, this.#findings).length > 0;
    const outcome = display.isSolved ? "Solved" : isSpoilt ? "Full, but not right" : undefined;
    stage.heading(outcome ?? saved.level, saved.level);
    stage.clock.restart = saved.progress.restart[0] ?? 0;
    if (stage.isBusy) return;
    const { text, actions } = this.#remark;
    const { survey } = this.#findings;
    const cage = survey && cageWords(survey, cursor, this.layout);
    const clash = display.clashes?.includes(cursor) ? (this.layout.classic ? CLASH : BREACH) : cage;
    const state = display.isSolved ? "Solved. Well done!" : isSpoilt ? FULL : clash;
    const onward = { label: "New puzzle", run: () => this.exits.newPuzzle(), isPrimary: true };
    stage.panel.show(
      [text, state].filter(Boolean).join("\n"),
      display.isSolved ? [onward] : actions,
    );
  }
}
