// What the page's modes share: the board, the panel, the controls and the engine.

import { Board } from "./board.js";
import { enable, find } from "./dom.js";
import { Panel } from "./panel.js";
import { Cancelled, Remote } from "./remote.js";

/** Milliseconds before work is announced. Most is done by then. */
const PATIENCE = 200;

/** What the controls and the keys do. A mode ignores those that it leaves out. */
export interface Mode {
  readonly name: "play" | "hint" | "walk" | "enter";
  /** `how` tells a key from a button, and whether Shift is held. */
  digit?(digit: number, how: "key" | "shift" | "button"): void;
  erase?(key?: string): void;
  undo?(): void;
  redo?(): void;
  /** Takes the arrow keys from the board. */
  step?(by: number): void;
  hint?(): void;
  toggleMarks?(): void;
  toggleAuto?(): void;
  /** For Escape. */
  close?(): void;
  /** For a click on the board. */
  press?(): void;
}

export class Stage {
  readonly board: Board;
  readonly panel = new Panel();
  mode: Mode = { name: "play" };
  readonly #slow: Remote;
  /** Counts the pieces of long work, of which only the latest matters. */
  #turn = 0;

  /** `quick` is for calls that are never long, and so need not wait for one that is. */
  constructor(
    module: WebAssembly.Module,
    readonly quick: Remote,
    readonly peers: readonly number[][],
  ) {
    this.#slow = new Remote(module);
    this.board = new Board(peers, () => this.mode.press?.());
  }

  /** Gives the page to a mode, and drops the work of the one before. */
  switchTo(mode: Mode): void {
    this.cancel();
    this.mode = mode;
    document.body.dataset.mode = mode.name;
    this.board.cover();
    this.panel.show("");
  }

  heading(text: string): void {
    find("heading", HTMLElement).textContent = text;
  }

  offerUndo({ canUndo, canRedo }: { canUndo: boolean; canRedo: boolean }): void {
    enable(find("undo", HTMLElement), canUndo);
    enable(find("redo", HTMLElement), canRedo);
  }

  cancel(): void {
    this.#turn++;
    this.#slow.cancel();
  }

  /** Work that may be long. It rejects with `Cancelled` if the player or later work ends it. */
  async work<T>(doing: string, call: (engine: Remote) => Promise<T>): Promise<T> {
    this.cancel();
    const turn = this.#turn;
    const cancel = (): void => {
      this.cancel();
      if (this.mode.close) this.mode.close();
      else this.panel.show("Cancelled.");
    };
    const timer = setTimeout(() => {
      if (turn === this.#turn) this.panel.show(`${doing}…`, [{ label: "Cancel", run: cancel }]);
    }, PATIENCE);
    try {
      const result = await call(this.#slow);
      if (turn !== this.#turn) throw new Cancelled();
      return result;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Lets a task run, and tells the player if it fails. */
  run(task: Promise<unknown>): void {
    task.catch((error: unknown) => {
      if (error instanceof Cancelled) return;
      this.mode.close?.();
      this.panel.show(
        `That did not work: ${error instanceof Error ? error.message : String(error)}`,
      );
    });
  }
}
