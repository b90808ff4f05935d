// Saved games. Each has a key of its own, so that neither damage nor a second tab costs another.
// docs/page.md has the format, which every later version must read.

import { ALL_DIGITS } from "./notation.js";
import type { Progress } from "./progress.js";

const VERSION = 1;
const GAME = "ninefold:game:";
const DAMAGED = "ninefold:damaged:";

export interface Saved {
  /** 81 digits, 0 for a blank. */
  givens: string;
  /** As it is shown, such as "Hard · 3.4". */
  level: string;
  /** Whether the page made it, so that it need not be kept if it is never played. */
  generated: boolean;
  /** When it was last on the board, in milliseconds since 1970. */
  played: number;
  progress: Progress;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

const areCells = (value: unknown, most: number): boolean =>
  Array.isArray(value) &&
  value.length === 81 &&
  value.every((cell) => Number.isInteger(cell) && cell >= 0 && cell <= most);

function parse(key: string, text: string): Saved | "newer" | "damaged" {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "damaged";
  }
  if (!isObject(value)) return "damaged";
  if (typeof value.version === "number" && value.version > VERSION) return "newer";
  const { version, givens, level, played, progress } = value;
  const isSound =
    version === VERSION &&
    typeof givens === "string" &&
    /^\d{81}$/.test(givens) &&
    key === GAME + givens &&
    typeof level === "string" &&
    typeof played === "number" &&
    isObject(progress) &&
    typeof progress.auto === "boolean" &&
    areCells(progress.entries, 9) &&
    areCells(progress.notes, ALL_DIGITS) &&
    areCells(progress.struck, ALL_DIGITS);
  return isSound ? (value as unknown as Saved) : "damaged";
}

/** Moves what cannot be read out of the way. It is kept, in case someone can mend it. */
function setAside(key: string, text: string): void {
  localStorage.setItem(`${DAMAGED}${Date.now()}:${key}`, text);
  localStorage.removeItem(key);
}

/** The games, the latest first, and what the player should know about the others. */
export function load(): { games: Saved[]; notice?: string } {
  const games: Saved[] = [];
  let notice: string | undefined;
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(GAME))) {
      const text = localStorage.getItem(key) ?? "";
      const game = parse(key, text);
      if (game === "newer") {
        notice = "A game was saved by a newer version of this page. It is left as it is.";
      } else if (game === "damaged") {
        notice = "A saved game is damaged, and has been set aside. The others are unharmed.";
        attempt(() => {
          setAside(key, text);
        });
      } else {
        games.push(game);
      }
    }
  } catch {
    notice = "This browser does not let the page save games.";
  }
  return { games: games.sort((a, b) => b.played - a.played), notice };
}

/** Returns whether it is saved. It never writes over what it cannot read. */
export function save(game: Saved): boolean {
  return attempt(() => {
    const key = GAME + game.givens;
    const old = localStorage.getItem(key);
    const found = old === null ? undefined : parse(key, old);
    if (found === "newer") throw new Error("a newer version has this game");
    if (found === "damaged") setAside(key, old ?? "");
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...game }));
  });
}

export function forget(givens: string): void {
  attempt(() => {
    localStorage.removeItem(GAME + givens);
  });
}

/** Calls `take` when another tab saves a game. */
export function watch(take: (game: Saved) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    const game = key?.startsWith(GAME) && newValue ? parse(key, newValue) : undefined;
    if (typeof game === "object") take(game);
  });
}

/** Storage may be forbidden, or full. */
function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
