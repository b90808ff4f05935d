// The editor's mode. This is the entry of a bundle of its own, which is loaded when it is opened.

import type { Game, Grade, RuleKind } from "../../package/types.js";
import type { Stroke } from "../board.js";
import { find, make } from "../dom.js";
import type { Draft } from "../drafts.js";
import type { Exits } from "../entering.js";
import { sentence, type Place } from "../notation.js";
import type { Mode, Source, Stage } from "../stage.js";
import { ClueForm } from "./clue-form.js";
import { causeOf, nameOf, textIn, withGivens, withList, type Design } from "./design.js";
import { check, complete, isOutOfRange, minimize, wordsOf } from "./findings.js";
import type { Findings, Search } from "./findings.js";
import { cellsIn, joined, withRegion } from "./regions.js";
import { offerSections } from "./sections.js";
import { clueOf, struck, withKeys, type Choice } from "./strokes.js";
import { offerTools, type Tool } from "./tools.js";
import { lastVersion, Versions, type Version } from "./versions.js";
import { draw, layOut } from "./view.js";

declare const EDITOR_HTML: string;
declare const EDITOR_CSS: string;

const styles = new CSSStyleSheet();
styles.replaceSync(EDITOR_CSS);
document.adoptedStyleSheets = [styles];

/** Does all the waiting, and returns what then gives the page to the editor. */
export async function prepare(stage: Stage, exits: Exits, draft: Draft): Promise<() => Editor> {
  const [kinds, version] = [await stage.quick.call("kinds"), await lastVersion(stage.quick, draft)];
  return () => new Editor(stage, exits, kinds, draft, version);
}

export class Editor implements Mode {
  readonly name = "edit";
  readonly #versions: Versions;
  readonly #form: ClueForm;
  readonly #showTools: (design: Design, tool: Tool) => void;
  readonly #showSections: (design: Design) => void;
  #tool: Tool = "givens";
  #choice?: Choice;
  #findings: Findings = {};
  #showsCandidates?: boolean;
  /** The long work that Stop would end. */
  #work?: Promise<unknown>;
  /** It stands above the findings until the next change. */
  #remark = "";

  constructor(
    readonly stage: Stage,
    readonly exits: Exits,
    readonly kinds: RuleKind[],
    draft: Draft,
    version: Version,
  ) {
    stage.switchTo(this);
    find("editor", HTMLElement).innerHTML = EDITOR_HTML;
    this.#versions = new Versions(stage.quick, draft, version, (isJump) => this.#changed(isJump));
    this.#form = new ClueForm(
      (keys) => this.#later(() => this.#try(this.#choice && withKeys(this.#choice, keys))),
      () => stage.board.focus(),
    );
    this.#showTools = offerTools(kinds, (tool) => this.#later(() => this.#use(tool)));
    this.#showSections = offerSections(stage.quick, kinds, (change, topic) =>
      this.#later(() => this.#replace(change(this.#design), topic)),
    );
    this.#listen();
    this.#versions.save();
    this.#changed(true);
    stage.board.select(0);
    stage.board.focus();
  }

  get draft(): Draft {
    return this.#versions.draft;
  }

  get #design(): Design {
    return this.#versions.now.design;
  }

  refresh(): void {
    this.#later();
  }

  async game(): Promise<Game> {
    await this.#versions.inTurn();
    // What was only read may have a player's progress.
    const [{ game, designs, mend } = {}] = this.draft.boards;
    return game && !designs && !mend ? game : { givens: JSON.stringify(this.#design) };
  }

  digit(digit: number, source: Source): void {
    const { cursor } = this.stage.board;
    this.#later(() => {
      const { givens, symbols } = this.#versions.now.layout;
      const isAgain = source === "button" && givens[cursor] === symbols[digit - 1];
      return this.#setGivens([cursor], isAgain ? 0 : digit);
    });
  }

  drawn(stroke: Stroke): void {
    const { board } = this.stage;
    if (this.#tool !== "givens") board.select(board.cursor);
    board.focus();
    this.#later(async () => {
      const [tool, { design, regions }] = [this.#tool, this.#versions.now];
      if (tool === "regions") await this.#replace(joined(design, regions, stroke.places));
      else if (tool !== "givens") await this.#try(struck(design, tool, stroke, this.#choice));
    });
  }

  /** The cursor's region, or the chosen clue, or else the selected givens. */
  erase(): void {
    const { selection, cursor, layout } = this.stage.board;
    this.#later(() => {
      const [choice, { design, regions }] = [this.#choice, this.#versions.now];
      const region = cellsIn(regions, regions.get(nameOf(layout.places[cursor] ?? [0, 0])));
      if (this.#tool === "regions") return this.#replace(withRegion(design, region, null));
      if (!choice) return this.#setGivens(selection, 0);
      const rest = choice.clues.toSpliced(choice.index, 1);
      return this.#replace(withList(design, choice.kind.key, rest));
    });
  }

  undo(): void {
    this.#later(() => this.#versions.move(-1));
  }

  redo(): void {
    this.#later(() => this.#versions.move(1));
  }

  /** Goes back to the puzzle as it was read. */
  restart(): void {
    const read = this.stage.quick.call("toFpuzzles", this.draft.boards[0]?.puzzle ?? "");
    this.#later(async () => this.#replace((await read) as Design));
  }

  toggleAuto(): void {
    this.#showsCandidates = !this.#findings.candidates;
    this.#changed(false);
  }

  /** Escape first lets go of the chosen clue. */
  close(): void {
    if (this.#choice) this.#choose();
    else this.exits.back();
  }

  complain(text: string): void {
    this.#remark = text;
    this.#draw();
  }

  #listen(): void {
    const { board } = this.stage;
    find("complete", HTMLElement).onclick = () => this.#later(() => this.#search(complete));
    find("minimize", HTMLElement).onclick = () => this.#later(() => this.#search(minimize));
    find("board", HTMLElement).onkeydown = (event) => {
      if (this.stage.mode !== this || event.ctrlKey || event.metaKey) return;
      const [first = [0, 0], ...rest] = board.selection.map(
        (cell): Place => board.layout.places[cell] ?? [0, 0],
      );
      if (event.key === "Enter") this.drawn({ places: [first, ...rest], offset: [0, 0] });
      if (/^[\dxv?-]$/i.test(event.key) && this.#form.beginValue()) event.stopPropagation();
    };
    // What is typed or pasted into a field is not for the board.
    const editor = find("editor", HTMLElement);
    editor.onkeydown = editor.onpaste = (event: Event) => {
      if (!(event.target instanceof HTMLButtonElement)) event.stopPropagation();
    };
  }

  #later(task?: () => unknown): void {
    this.stage.run(this.#versions.inTurn(task));
  }

  #use(tool: Tool): void {
    layOut(this.stage.board, this.#versions.now, (this.#tool = tool));
    this.#choose();
  }

  #choose(choice?: Choice, fault = ""): void {
    this.#form.show((this.#choice = choice));
    find("fault", HTMLElement).textContent = fault;
    this.#draw();
  }

  /** A clue that is refused stays in the form, with the cause, and leaves the draft as it was. */
  async #try(choice?: Choice): Promise<void> {
    this.#choose(choice);
    if (!choice || choice.clues === this.#design[choice.kind.key]) return;
    try {
      if (await isOutOfRange(this.stage.quick, this.#design, choice))
        throw new Error("that value is out of range: no digits in these cells can give it");
      await this.#versions.add(withList(this.#design, choice.kind.key, choice.clues));
    } catch (error) {
      this.#choose(choice, sentence(causeOf(error).replace(/^\w+ \d+: /, "")));
    }
  }

  #setGivens(cells: readonly number[], digit: number): Promise<void> {
    const digits = new Map(cells.map((cell) => [cell, digit]));
    return this.#replace(withGivens(this.#design, digits, this.#versions.now.layout));
  }

  /** For a change after which the chosen clue may be gone. */
  #replace(design: Design, topic?: string): Promise<void> {
    this.#choose();
    return this.#versions.add(design, topic);
  }

  #changed(dropsChoice: boolean): void {
    const [{ stage }, { now }] = [this, this.#versions];
    if (stage.mode !== this) return;
    [this.#findings, this.#remark] = [{}, ""];
    layOut(stage.board, now, this.#tool);
    if (dropsChoice) this.#choose();
    const show = (findings: Findings): void => {
      this.#findings = findings;
      this.#draw();
    };
    this.#begin(check(stage, now, this.#showsCandidates, show));
  }

  #search(search: Search): void {
    const grade = (find("grade", HTMLSelectElement).value || undefined) as Grade | undefined;
    const take = async ([design, remark]: [Design, string]): Promise<void> => {
      await this.#replace(design);
      this.complain(remark);
    };
    this.#remark = "";
    this.#begin(search(this.stage, this.#design, grade).then((it) => this.#later(() => take(it))));
  }

  /** Long work, which Stop and any change of the design end. */
  #begin(work: Promise<unknown>): void {
    const end = (): void => {
      if (this.#work === work) this.#work = undefined;
      this.#draw();
    };
    this.#work = work;
    this.#draw();
    this.stage.run(work.finally(end));
  }

  #draw(): void {
    const [{ stage, kinds }, { now }, findings] = [this, this.#versions, this.#findings];
    if (stage.mode !== this) return;
    const clue = this.#choice && clueOf(this.#choice);
    draw(stage.board, now, findings, { kinds, tool: this.#tool, clue });
    this.#showTools(now.design, this.#tool);
    this.#showSections(now.design);
    const title = textIn(now.design.title) || "Your puzzle";
    stage.heading(findings.brief ? `${title} · ${findings.brief}` : title, title);
    stage.offerUndo({ canUndo: now.at > 0, canRedo: now.at + 1 < now.texts.length });
    find("candidates", HTMLElement).ariaPressed = String(Boolean(findings.candidates));
    const steps = (findings.steps ?? []).map(({ text }) => make("li", {}, text));
    find("opening", HTMLElement).replaceChildren(...steps);
    const stop = (): void => {
      stage.cancel();
      this.complain("Stopped. A change starts the check again.");
    };
    const play = (): void => stage.run(this.game().then((game) => this.exits.rateAndPlay(game)));
    // The last verdict stays until the next is known.
    stage.panel.show(`${this.#remark}\n${wordsOf(findings)}`.trim() || undefined, [
      { label: "Close", run: () => this.exits.back() },
      { label: "Stop", run: this.#work && stop },
      { label: "Play", run: findings.count === 1 ? play : undefined, isPrimary: true },
    ]);
  }
}
