// Which puzzle is on the board, and the ways to another.

import type { Fpuzzles, Game } from "../package/types.js";
import { chooseKind, deal } from "./new-games.js";
import { ask, find } from "./dom.js";
import { designDraft, draftOf, forgetDraft, loadDraft, loadDrafts, newDraft } from "./drafts.js";
import type { Draft } from "./drafts.js";
import type { Editor, prepare } from "./editor/editor.js";
import { Entering, type Exits } from "./entering.js";
import { finish } from "./finish.js";
import { Hinting } from "./hinting.js";
import { chosenVariant } from "./varieties.js";
import { chooseLesson, exampleOf, teach, type Lesson } from "./lessons.js";
import { boardIn, fragmentIn, takeFragment } from "./links.js";
import { digitsOf, sentence } from "./notation.js";
import { accept, choose } from "./opening.js";
import { Play } from "./play.js";
import { exerciseFor, judge, setTask } from "./practice.js";
import { drawnMarks, fromGame, isUntouched } from "./progress.js";
import { Cancelled, type Remote } from "./remote.js";
import { Session } from "./session.js";
import { share } from "./sharing.js";
import { isClassic, type Stage } from "./stage.js";
import { keep, recall } from "./storage.js";
import { forget, gameOf, load, loadAll, type Saved } from "./store.js";
import { levelWithin } from "./verdict.js";
import { Walkthrough } from "./walkthrough.js";

/** Its name has its hash, so that an open page cannot be given that of a newer edition. */
declare const EDITOR_SCRIPT: string;

/** Bytes. That is a hundred thousand boards, and far more than anyone pages through. */
const LARGEST_FILE = 8 << 20;
/** Bytes, with room for what trackers add. */
const LONGEST_LINK = 100_000;

export class App {
  #play?: Play;
  readonly #another = (lesson: Lesson): void => this.stage.run(this.#practise(lesson));

  constructor(readonly stage: Stage) {}

  async start(): Promise<void> {
    const { stage } = this;
    const [{ games, notice }, tab] = [loadAll(), recall("tab", "sessionStorage")];
    const own = games.find(({ puzzle }) => puzzle === tab.puzzle) ?? games[0];
    const anew = async (text?: string): Promise<void> =>
      this.#begin(await deal(stage.quick, "easy"), text);
    // Only the engine can tell that the link of a stored variant is damaged.
    const resumed =
      own && this.#begin(own, notice).catch(() => anew("The last game's puzzle is damaged."));
    await (resumed ?? anew(notice));
    // Before drafts had ids, a tab said only that it was typing.
    if (tab.isTyping) this.#edit(loadDrafts()[0] ?? newDraft());
    if (typeof tab.draft === "string") this.#edit(loadDraft(tab.draft) ?? newDraft());
    const on = (id: string, task: (play: Play) => Promise<unknown>): void => {
      find(id, HTMLElement).onclick = () => {
        if (this.#play) stage.run(task(this.#play));
      };
    };
    on("new", () => this.#newPuzzle());
    on("open", (play) => this.#open(play));
    on("share", (play) => this.#share(play));
    on("more", (play) => this.#more(play));
    on("walk", (play) => Promise.resolve(new Walkthrough(stage, play)));
    on("lesson", () => this.#teach(stage.lesson));
    accept((file) => stage.run(this.#read(file)));
    addEventListener("storage", () => {
      this.#play?.refresh();
      this.#drafting?.refresh();
    });
    // A phone may end a hidden page without another word.
    addEventListener("pagehide", () => this.#leave());
    document.addEventListener("visibilitychange", () => this.#leave());
    addEventListener("hashchange", () => stage.run(this.#followLink(takeFragment())));
    await this.#followLink(takeFragment(), notice);
  }

  /** For a change of the settings. */
  redraw(): void {
    this.#play?.draw();
  }

  /** The draft that is in view, if one is. */
  get #drafting(): Entering | Editor | undefined {
    const { mode } = this.stage;
    return "draft" in mode ? (mode as Entering | Editor) : undefined;
  }

  #leave(): void {
    const puzzle = this.#play?.session.saved.puzzle ?? "";
    // A game that another tab has deleted stays deleted.
    if (load(puzzle)) this.#play?.save();
    keep("tab", { puzzle, draft: this.#drafting?.draft.id }, "sessionStorage");
  }

  /** A puzzle that has been played before goes on from there, whatever progress it brings. */
  async #begin(game: Saved, message?: string): Promise<void> {
    const { stage } = this;
    const layout = await stage.layoutOf(game.puzzle);
    if (layout.givens.length !== game.givens.length) throw new Error("the saved game is damaged");
    this.#leave();
    const left = this.#play?.session.saved;
    const earlier = left?.puzzle === game.puzzle ? left : load(game.puzzle);
    // Whoever turns to practice has not given up the game.
    const isInterlude = game.exercise && !left?.exercise;
    if (left?.generated && left !== earlier && !isInterlude) forget(left.puzzle);
    const play = new Play(stage, new Session(earlier ?? game), layout, {
      hint: (play) => new Hinting(stage, play, play.session.saved.exercise?.step),
      changed: (play) => stage.run(judge(play, this.#another)),
      finish: (play) => stage.run(this.#finish(play)),
      newPuzzle: () => stage.run(this.#newPuzzle()),
    });
    this.#play = play;
    stage.switchTo({ name: "play" });
    play.open(message);
    if (!play.session.saved.paused) setTask(play, this.#another, message);
    this.#leave();
    const own = play.session.progress;
    const isOther = JSON.stringify(game.progress) !== JSON.stringify(own);
    if (game.played > 0 || isUntouched(game.progress) || !isOther) return;
    const take = (): void => {
      play.save({ unaided: false });
      play.change(() => game.progress, "This is the progress from the file.");
    };
    const offer = { label: "Use the file's progress", run: take };
    if (isUntouched(own)) take();
    else play.resume("You have played this puzzle here, and this is your own progress.", [offer]);
  }

  async #newPuzzle(): Promise<void> {
    find("variety", HTMLDetailsElement).open = Boolean(chosenVariant());
    const kind = await chooseKind();
    if (!kind) return;
    this.#play?.resume();
    const make = (engine: Remote): Promise<Saved> => deal(engine, kind, chosenVariant());
    await this.#begin(await this.stage.work("Making a puzzle", make));
    this.stage.board.focus();
  }

  async #finish(play: Play): Promise<void> {
    play.save();
    const wantsMore = finish(play.session.saved);
    // Undoing the last digit and entering it again is no second game.
    play.save({ unaided: false });
    if (await wantsMore) await this.#newPuzzle();
  }

  async #more(play: Play): Promise<void> {
    const choice = await ask("more-dialog");
    if (choice === "restart") (this.#drafting ?? play).restart();
    if (choice === "copy")
      await this.#design((await this.#drafting?.game())?.givens ?? play.session.saved.puzzle);
    if (choice === "learn") await this.#teach(await chooseLesson());
  }

  async #teach(lesson?: Lesson): Promise<void> {
    if (lesson && (await teach(lesson, exampleOf(this.stage.quick, lesson.example))))
      await this.#practise(lesson);
  }

  async #practise(lesson: Lesson): Promise<void> {
    this.#play?.resume();
    const make = (engine: Remote): Promise<Saved> => exerciseFor(engine, lesson);
    await this.#begin(await this.stage.work("Finding a position", make));
    this.stage.board.focus();
  }

  async #open(play: Play): Promise<void> {
    if (!this.#drafting) play.save();
    const open = [this.#drafting?.draft.id ?? [], play.session.saved.puzzle].flat();
    const choice = await choose(open);
    if (choice instanceof File) await this.#read(choice);
    else if (choice === "set") await this.#design("0".repeat(81));
    else if (choice && "boards" in choice) this.#edit(choice);
    else if (choice) await this.#begin(choice);
    if (choice) this.stage.board.focus();
  }

  /** A variant by itself opens in the editor. */
  #edit(draft: Draft): void {
    const { stage } = this;
    const exits: Exits = {
      play: (game) => this.#playDraft(game),
      rateAndPlay: async (game) => this.#playDraft(await this.#rated(game)),
      back: (text = loadDraft(draft.id) ? "Your draft is kept under Open." : "") =>
        this.#play?.resume(text),
    };
    if (draft.boards.length > 1 || isClassic(draft.boards[0]?.game.givens ?? "")) {
      new Entering(stage, exits, draft);
      return;
    }
    const prepared = stage.work("Opening the editor", async () => {
      const editor = (await import(EDITOR_SCRIPT).catch(() => {
        throw new Error("the editor could not be downloaded, so reload the page");
      })) as { prepare: typeof prepare };
      return editor.prepare(stage, exits, draft);
    });
    stage.run(prepared.then((open) => open()));
  }

  async #design(puzzle: string): Promise<void> {
    const read = (engine: Remote): Promise<Fpuzzles> => engine.call("toFpuzzles", puzzle);
    this.#edit(designDraft(await this.stage.work("Opening the editor", read)));
  }

  /** With any progress that its file had. Its setter has had help, so it sets no best time. */
  #rated(game: Game): Promise<Saved> {
    return this.stage.work("Grading", async (engine) => {
      const described = await engine.call("describe", game.givens);
      const [level] = await levelWithin(engine, game.givens, described);
      const givens = digitsOf(described.givens, described);
      const progress = game.entries ? fromGame(game, givens, described) : undefined;
      return { ...gameOf(described, level, progress), unaided: false };
    });
  }

  /** The game replaces its draft, unless that has other boards or was changed in the editor. */
  async #playDraft(game: Saved): Promise<void> {
    const { id = "", boards = [] } = this.#drafting?.draft ?? {};
    await this.#begin(game);
    if (boards.length === 1 && !boards[0]?.designs && load(game.puzzle)) forgetDraft(id);
  }

  async #share(play: Play): Promise<void> {
    if (this.#drafting) return share(this.stage.quick, await this.#drafting.game(), false);
    play.resume();
    // A puzzle that has gone out on paper or in a link is kept, even if it is never played here.
    play.save({ generated: false });
    const { game, progress, saved } = play.session;
    return share(
      this.stage.quick,
      { ...game, marks: drawnMarks(progress, saved.auto, play.layout) },
      saved.auto,
    );
  }

  async #read(file: File): Promise<void> {
    const { stage } = this;
    if (file.size > LARGEST_FILE) {
      stage.complain(sentence(`${file.name} is too large for this page, which takes 8 MB`));
      return;
    }
    const fragment = file.size < LONGEST_LINK ? fragmentIn(await file.text()) : undefined;
    if (fragment) return this.#followLink(fragment);
    if (!this.#drafting) this.#play?.resume();
    const records = await stage.work("Reading", async (engine) =>
      engine.call("records", new Uint8Array(await file.arrayBuffer())),
    );
    if (records.some((record) => record.game)) {
      this.#edit(draftOf(records));
      return;
    }
    const [first] = records;
    const cause = first
      ? `line ${first.line}: ${first.error ?? ""}`
      : "a puzzle has 81 cells, with 0 or . for a blank";
    stage.complain(`No puzzle was found in ${file.name}.\n${sentence(cause)}`);
  }

  async #followLink(fragment?: string, notice?: string): Promise<void> {
    if (fragment === undefined) return;
    try {
      const text = boardIn(fragment);
      const { stage } = this;
      const [described, { status }] = await stage.work("Opening the link", (engine) =>
        Promise.all([engine.call("describe", text), engine.call("solve", text)]),
      );
      if (status !== 1) {
        this.#edit(draftOf(await stage.quick.call("records", text)));
        return;
      }
      const [level] = await stage.work("Opening the link", (engine) =>
        levelWithin(engine, text, described),
      );
      // A classic game keeps only its digits, so its board will not show a notice.
      const [own] = described.classic ? (described.notices ?? []) : [];
      await this.#begin(load(text) ?? gameOf(described, level), own ? sentence(own.text) : notice);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.stage.complain(
        `That link is damaged. Your games are unchanged.\n${sentence((error as Error).message)}`,
      );
    }
  }
}
