import type { Game } from "../package/types.js";
import { History } from "./history.js";
import { shapeOf } from "./notation.js";
import { toGame, type Progress } from "./progress.js";
import { load, save, type Saved } from "./store.js";

/** A game in this tab, kept in step with the stored one, which another tab may be playing too. */
export class Session {
  history: History<Progress>;
  isSaved = true;

  constructor(public saved: Saved) {
    this.history = new History(saved.progress, saved.moves);
  }

  get progress(): Progress {
    return this.history.now;
  }

  get game(): Game {
    return toGame(this.saved.puzzle, this.progress, this.saved.auto, shapeOf(this.saved));
  }

  /** Takes over what another tab has saved. Returns whether its board is another. */
  refresh(): boolean {
    const stored = load(this.saved.puzzle);
    if (!stored || stored.played === this.saved.played) return false;
    const look = (game: Saved): string => JSON.stringify([game.progress, game.auto]);
    const differs = look(stored) !== look(this.saved);
    this.history = new History(differs ? stored.progress : this.progress, stored.moves);
    this.saved = { ...stored, tool: this.saved.tool };
    return differs;
  }

  /** `refresh` must come before the change that is saved. */
  save(change: Partial<Saved>): void {
    const { now: progress, moves } = this.history;
    const played = Math.max(Date.now(), this.saved.played + 1);
    const next = { ...this.saved, ...change, progress, moves };
    this.isSaved = save({ ...next, played });
    this.saved = this.isSaved ? { ...next, played } : next;
  }
}
