// A draft's designs, for undo and redo. It takes only those that the engine can draw, and saves each.

import { loadDraft, saveShown, type Draft, type Revisions } from "../drafts.js";
import { History } from "../history.js";
import { layoutOf, type Layout } from "../layout.js";
import { digitsOf, kindOf } from "../notation.js";
import type { Remote } from "../remote.js";
import { causeOf, textIn, withGivens, type Design } from "./design.js";
import { regionsOf, unfinished, withRegion, type Regions } from "./regions.js";

/** Before the present design, and after it. Each has about 2 KB, and more would crowd out the games. */
const MOST_STORED = 20;

export interface Version extends Revisions {
  design: Design;
  layout: Layout;
  regions: Regions;
  /** Why it cannot be solved yet, which is that its regions are unfinished. */
  fault?: string;
}

async function versionOf(engine: Remote, { texts, at }: Revisions): Promise<Version> {
  const design = JSON.parse(texts[at] ?? "") as Design;
  const regions = await regionsOf(engine, design);
  let fault: string | undefined;
  const layout = await layoutOf(engine, design).catch((error: unknown) => {
    fault = causeOf(error);
    return layoutOf(engine, withRegion(design, unfinished(design, regions).flat(), null));
  });
  return { texts, at, design, layout, regions, fault };
}

/** Givens that were changed before there was an editor can still be undone. */
export async function lastVersion(engine: Remote, { boards }: Draft): Promise<Version> {
  const { puzzle = "", designs, mend } = boards[0] ?? {};
  if (designs) return versionOf(engine, designs);
  const read = (await engine.call("toFpuzzles", puzzle)) as Design;
  const shape = await engine.call("describe", read);
  const history = new History({ digits: mend?.digits ?? [] }, structuredClone(mend?.moves));
  const text = (): string =>
    JSON.stringify(withGivens(read, new Map(history.now.digits.entries()), shape));
  while (history.canUndo) history.undo();
  const texts = [text()];
  while (history.redo() !== undefined) texts.push(text());
  return versionOf(engine, { texts, at: mend?.moves.past.length ?? 0 });
}

export class Versions {
  #queue: Promise<unknown> = Promise.resolve();
  /** That of the last change. */
  #topic?: string;

  /** `changed` hears of each new version, and whether it came by undo, redo or another tab. */
  constructor(
    readonly engine: Remote,
    public draft: Draft,
    public now: Version,
    readonly changed: (isJump: boolean) => void,
  ) {}

  /** Runs a task after those before it, and after taking over what another tab has saved. */
  inTurn(task?: () => unknown): Promise<unknown> {
    const turn = this.#queue.then(async () => {
      const stored = loadDraft(this.draft.id);
      if (stored && stored.played !== this.draft.played) {
        const now = await lastVersion(this.engine, stored);
        [this.draft, this.now, this.#topic] = [stored, now, undefined];
        this.changed(true);
      }
      return task?.();
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  /** Changes with one `topic` that follow each other are undone as one. */
  async add(design: Design, topic?: string): Promise<void> {
    const [{ texts, at }, text] = [this.now, JSON.stringify(design)];
    if (text === texts[at]) return;
    const next = topic && topic === this.#topic ? at : at + 1;
    await this.#take({ texts: [...texts.slice(0, next), text], at: next }, false);
    this.#topic = topic;
  }

  async move(by: number): Promise<void> {
    const { texts, at } = this.now;
    if (texts[at + by]) await this.#take({ texts, at: at + by }, true);
  }

  save(): void {
    const { texts, at, design, layout } = this.now;
    const first = Math.max(at - MOST_STORED, 0);
    const designs = { texts: texts.slice(first, at + 1 + MOST_STORED), at: at - first };
    const boards = this.draft.boards.map((board) =>
      texts.length > 1 ? { ...board, mend: undefined, designs } : board,
    );
    const kind = textIn(design.title) || kindOf(layout.description);
    this.draft = saveShown(
      { ...this.draft, boards, kind },
      digitsOf(layout.givens, layout),
      layout,
    );
  }

  async #take(revisions: Revisions, isJump: boolean): Promise<void> {
    [this.now, this.#topic] = [await versionOf(this.engine, revisions), undefined];
    this.save();
    this.changed(isJump);
  }
}
