// What the page's modes share: the board, the panel, the controls and the engine.

import { Board, type Stroke } from "./board.js";
import { Clock } from "./clock.js";
import { enable, find } from "./dom.js";
import { lessonOf, type Lesson, type Named } from "./lessons.js";
import { Panel } from "./panel.js";
import type { Tool } from "./progress.js";
import { Cancelled, Remote, type Modules } from "./remote.js";
import { layoutOf, type Layout } from "./layout.js";

/** Milliseconds before work is announced. Most is done by then. */
const PATIENCE = 200;

export const isClassic = (puzzle: string): boolean => /^[\d.]{81}$/.test(puzzle);

/** Where a digit comes from: the pad, or a key with or without Shift or Control. */
export type Source = "button" | "key" | "shift" | "control";

/** What the controls and the keys do. A mode ignores those that it leaves out. */
export interface Mode {
  readonly name: "play" | "pause" | "hint" | "walk" | "enter" | "edit";
  /** 0 is a blank. */
  digit?(digit: number, source: Source): void;
  erase?(key?: string): void;
  undo?(): void;
  redo?(): void;
  /** Takes the arrow keys from the board. */
  step?(by: number): void;
  hint?(): void;
  pause?(): void;
  toggleMarks?(): void;
  toggleAuto?(): void;
  use?(tool: Tool): void;
  /** For Escape. */
  close?(): void;
  moved?(): void;
  pressed?(): void;
  drawn?(stroke: Stroke): void;
  /** Tells of something that has gone wrong, and leaves the mode as it is. */
  complain?(text: string): void;
}

export class Stage {
  readonly board: Board;
  readonly panel = new Panel();
  readonly clock = new Clock();
  mode: Mode = { name: "play" };
  /** That of the step which is shown. */
  lesson?: Lesson;
  /** Whether the panel is telling of long work. */
  isBusy = false;
  readonly #slow: Remote;
  /** Counts the pieces of long work, of which only the latest matters. */
  #turn = 0;

  /** `quick` is for calls that are never long, and so need not wait for one that is. */
  constructor(
    modules: Modules,
    readonly quick: Remote,
    readonly classic: Layout,
  ) {
    this.#slow = new Remote(modules);
    this.board = new Board(classic, {
      moved: () => this.mode.moved?.(),
      pressed: () => this.mode.pressed?.(),
      drawn: (stroke) => this.mode.drawn?.(stroke),
    });
  }

  /** A classic puzzle needs no call. */
  async layoutOf(puzzle: string): Promise<Layout> {
    return isClassic(puzzle) ? this.classic : layoutOf(this.quick, puzzle);
  }

  /** Gives the page to a mode, and drops the work of the one before. */
  switchTo(mode: Mode): void {
    this.cancel();
    this.mode = mode;
    document.body.dataset.mode = mode.name;
    if (mode.name !== "hint") this.clock.run(false);
    this.board.cover();
    this.panel.show("");
    this.offerLesson();
  }

  heading(text: string, onPaper = text): void {
    find("heading", HTMLElement).textContent = text;
    find("paper-heading", HTMLElement).textContent = onPaper;
  }

  offerUndo({ canUndo, canRedo }: { canUndo: boolean; canRedo: boolean }): void {
    enable(find("undo", HTMLElement), canUndo);
    enable(find("redo", HTMLElement), canRedo);
  }

  offerLesson(step?: Named): void {
    const button = find("lesson", HTMLElement);
    this.lesson = step && lessonOf(step);
    button.hidden = !this.lesson;
    button.ariaLabel = `Lesson: ${this.lesson?.title ?? ""}`;
  }

  cancel(): void {
    this.#turn++;
    this.isBusy = false;
    this.#slow.cancel();
  }

  /** Work that may be long. It rejects with `Cancelled` if the player or later work ends it. */
  async work<T>(doing: string, call: (engine: Remote) => Promise<T>): Promise<T> {
    this.cancel();
    const turn = this.#turn;
    const cancel = (): void => {
      this.cancel();
      this.mode.complain?.("Cancelled.");
    };
    const timer = setTimeout(() => {
      if (turn !== this.#turn) return;
      this.isBusy = true;
      // Every other mode has a button of its own that ends the work.
      if (this.mode.name === "play")
        this.panel.show(`${doing}…`, [{ label: "Cancel", run: cancel }]);
      else this.panel.say(`${doing}…`);
    }, PATIENCE);
    try {
      const result = await call(this.#slow);
      if (turn !== this.#turn) throw new Cancelled();
      return result;
    } finally {
      clearTimeout(timer);
      if (turn === this.#turn) this.isBusy = false;
    }
  }

  /** In the mode that has the page if it can, or else in the game. */
  complain(text: string): void {
    if (!this.mode.complain) this.mode.close?.();
    this.mode.complain?.(text);
  }

  /** Lets a task run, and tells the player if it fails. */
  run(task: Promise<unknown>): void {
    task.catch((error: unknown) => {
      if (error instanceof Cancelled) return;
      this.complain(`That did not work: ${error instanceof Error ? error.message : String(error)}`);
    });
  }
}
