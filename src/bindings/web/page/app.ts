// Which puzzle is on the board, and the ways to another.

import type { Grade, Rated } from "../package/types.js";
import { ask, find } from "./dom.js";
import { Entering, type Exits } from "./entering.js";
import { Hinting } from "./hinting.js";
import { digitsOf, levelOf, lineOf, sentence } from "./notation.js";
import { accept, choose } from "./opening.js";
import { Play } from "./play.js";
import { isUntouched, UNTOUCHED } from "./progress.js";
import { Cancelled, type Remote } from "./remote.js";
import { share, takeLink } from "./sharing.js";
import type { Stage } from "./stage.js";
import { forget, load, watch, type Saved } from "./store.js";
import { Walk } from "./walk.js";

/** Bytes. That is a hundred thousand boards, and far more than anyone pages through. */
const LARGEST_FILE = 8 << 20;

function unplayed(puzzle: string, rated: Rated, generated: boolean): Saved {
  return {
    givens: lineOf(digitsOf(puzzle)),
    level: levelOf(rated),
    generated,
    played: 0,
    progress: UNTOUCHED,
  };
}

async function generate(engine: Remote, grade: Grade): Promise<Saved> {
  const [puzzle = ""] = await engine.call("generate", { grade, symmetry: "half-turn" });
  return unplayed(puzzle, await engine.call("rate", puzzle, { deep: true }), true);
}

export class App {
  #play?: Play;

  constructor(readonly stage: Stage) {}

  async start(): Promise<void> {
    const { stage } = this;
    const {
      games: [latest],
      notice,
    } = load();
    this.#begin(latest ?? (await generate(stage.quick, "easy")), notice);
    const on = (id: string, task: (play: Play) => Promise<unknown>): void => {
      find(id, HTMLElement).onclick = () => {
        if (this.#play) stage.run(task(this.#play));
      };
    };
    on("new", () => this.#newPuzzle());
    on("open", () => this.#open());
    on("share", (play) => {
      play.resume();
      return share(play);
    });
    on("walk", (play) => Promise.resolve(new Walk(stage, play)));
    accept((file) => stage.run(this.#read(file)));
    watch(({ givens, progress }) => {
      if (givens === this.#play?.saved.givens) this.#play.adopt(progress);
    });
    addEventListener("hashchange", () => stage.run(this.#followLink()));
    await this.#followLink(notice);
  }

  /** A puzzle that has been played before goes on from there, unless it brings progress of its own. */
  #begin(game: Saved, message?: string): void {
    const { games } = load();
    const stored = (givens?: string): Saved | undefined =>
      games.find((saved) => saved.givens === givens);
    const [left, earlier] = [stored(this.#play?.saved.givens), stored(game.givens)];
    if (left?.generated && left !== earlier && isUntouched(left.progress)) forget(left.givens);
    const play = (this.#play = new Play(this.stage, earlier ?? game, {
      hint: (play) => new Hinting(this.stage, play),
      newPuzzle: () => this.stage.run(this.#newPuzzle()),
    }));
    this.stage.board.select(Math.max(game.givens.indexOf("0"), 0));
    play.resume(message);
    if (
      earlier &&
      !isUntouched(game.progress) &&
      JSON.stringify(game.progress) !== JSON.stringify(earlier.progress)
    ) {
      play.change(game.progress, "This is the progress from the file. Undo brings back your own.");
    }
  }

  async #newPuzzle(): Promise<void> {
    const grade = await ask("new-dialog");
    if (!grade) return;
    this.#play?.resume();
    this.#begin(
      await this.stage.work("Making a puzzle", (engine) => generate(engine, grade as Grade)),
    );
    this.stage.board.focus();
  }

  async #open(): Promise<void> {
    const choice = await choose();
    if (choice === "type") new Entering(this.stage, this.#exits());
    else if (choice instanceof File) await this.#read(choice);
    else if (choice) this.#begin(choice);
  }

  #exits(): Exits {
    return { play: (game) => this.#begin(game), back: () => this.#play?.resume() };
  }

  async #read(file: File): Promise<void> {
    if (file.size > LARGEST_FILE) {
      this.#complain(sentence(`${file.name} is too large for this page, which takes 8 MB`));
      return;
    }
    const records = await this.stage.work("Reading", async (engine) =>
      engine.call("records", new Uint8Array(await file.arrayBuffer())),
    );
    if (records.some((record) => record.game)) {
      new Entering(this.stage, this.#exits(), records);
      return;
    }
    const [first] = records;
    const cause = first
      ? `line ${first.line}: ${first.error ?? ""}`
      : "a puzzle has 81 cells, with 0 or . for a blank";
    this.#complain(`No puzzle was found in ${file.name}.\n${sentence(cause)}`);
  }

  /** A puzzle that is half typed in stays. */
  #complain(text: string): void {
    const { mode } = this.stage;
    if (mode instanceof Entering) mode.complain(text);
    else this.#play?.resume(text);
  }

  async #followLink(notice?: string): Promise<void> {
    const text = takeLink();
    if (text === undefined) return;
    try {
      const rated = await this.stage.work("Opening the link", (engine) =>
        engine.call("rate", text, { deep: true }),
      );
      if (rated.status !== 1)
        throw new Error(
          `its puzzle has ${rated.status === 0 ? "no solution" : "several solutions"}`,
        );
      const [puzzle = ""] = await this.stage.quick.call("read", text);
      this.#begin(unplayed(puzzle, rated, false), notice);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.#complain(
        `That link is damaged. Your games are unchanged.\n${sentence((error as Error).message)}`,
      );
    }
  }
}
