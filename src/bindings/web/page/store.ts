// Saved games. Each has a key of its own, so that neither damage nor a second tab costs another.
// Every later version must read this format. docs/page.md lists the keys in storage.

import type { Description, Step } from "../package/types.js";
import type { Moves } from "./history.js";
import { allDigits, blank, CLASSIC, digitsOf, lineOf, shapeOf, shapeToStore } from "./notation.js";
import type { Shape } from "./notation.js";
import { COLOURS, isUntouched, TOOLS, untouched, type Progress, type Tool } from "./progress.js";
import { areCells, areMoves, attempt, drop, hasShape, isObject, isWhole } from "./storage.js";

const VERSION = 3;
const GAME = "ninefold:game:";
const DAMAGED = "ninefold:damaged:";

export interface Saved {
  /** What tells it from all others: the givens of a classic puzzle, or else its link to SudokuPad. */
  puzzle: string;
  /** A character for each cell. */
  givens: string;
  /** Unless it is a square with the digits from 1 to its side. */
  shape?: Shape;
  /** As it is shown, such as "Hard · 3.4". */
  level: string;
  /** Whether the page made it and the player has not used it, so that it need not be kept. */
  generated: boolean;
  /** When it was last saved, in milliseconds since 1970. */
  played: number;
  progress: Progress;
  moves: Moves;
  /** Whether the automatic marks are shown in place of the player's own. */
  auto: boolean;
  cursor: number;
  tool: Tool;
  /** All the time that it has had, restarts or not. It never falls, so of two tabs the greater is right. */
  seconds: number;
  paused: boolean;
  /** Whether it is played from the start and without help, so that its time may be a best time. */
  unaided: boolean;
  /** In practice: the lesson's name, and until the player has found one, a step by its technique. */
  exercise?: { lesson: string; step?: Step };
}

export function fresh(givens: string, level: string, progress?: Progress, shape = CLASSIC): Saved {
  const digits = digitsOf(givens, shape);
  progress ??= untouched(shape);
  return {
    puzzle: givens,
    givens,
    shape: shapeToStore(shape),
    level,
    generated: false,
    played: 0,
    progress,
    moves: { past: [], future: [] },
    auto: false,
    cursor: Math.max(digits.indexOf(0), 0),
    tool: "entries",
    seconds: 0,
    paused: false,
    // A board that comes half solved would set a time that no whole puzzle can match.
    unaided: isUntouched(progress) && digits.filter(Boolean).length < givens.length / 2,
  };
}

/** The seconds that its clock shows. */
export const timeOf = ({ seconds, progress }: Saved): number =>
  Math.max(seconds - (progress.restart[0] ?? 0), 0);

export function gameOf(described: Description, level: string, progress?: Progress): Saved {
  const givens = lineOf(digitsOf(described.givens, described), described);
  const game = fresh(givens, level, progress, described);
  return described.classic ? game : { ...game, puzzle: described.link };
}

/** Version 1 had no time, moves, centre marks or colours, and kept `auto` with the progress. */
function fromVersion1(old: Record<string, unknown>): Record<string, unknown> {
  const { auto, ...layers } = isObject(old.progress) ? old.progress : {};
  const progress = { ...layers, centres: blank(CLASSIC), colours: blank(CLASSIC) } as Progress;
  const game = fresh(String(old.givens), "", progress);
  const generated = old.generated === true && isUntouched(progress);
  return { ...game, ...old, version: 2, progress, auto, generated };
}

/** Version 2 had no pause or restart, and its time fell when the device's clock was set back. */
function fromVersion2(old: Record<string, unknown>): Record<string, unknown> {
  const progress = { ...(old.progress as object), restart: [0] };
  const mended = Number(old.seconds) < 0 && { seconds: 0, unaided: false };
  return { ...old, ...mended, version: VERSION, progress, paused: false };
}

function isSound(key: string, game: Record<string, unknown>): boolean {
  const { puzzle, givens, progress } = game;
  if (typeof puzzle !== "string" || typeof givens !== "string" || !hasShape(game)) return false;
  const [shape, isClassic] = [shapeOf(game as unknown as Saved), puzzle === givens];
  const [size, sets, count] = [shape.symbols.length, allDigits(shape), givens.length];
  const limits = { entries: size, notes: sets, centres: sets, struck: sets, colours: COLOURS };
  return (
    game.version === VERSION &&
    (isClassic ? /^\d{81}$/.test(givens) : puzzle.includes("fpuzzles")) &&
    key === GAME + puzzle &&
    typeof game.level === "string" &&
    [game.played, game.seconds].every(Number.isFinite) &&
    [game.auto, game.paused].every((flag) => typeof flag === "boolean") &&
    isWhole(game.cursor, givens.length - 1) &&
    TOOLS.some((tool) => tool === game.tool) &&
    areMoves(game.moves, { ...limits, restart: Infinity }, count) &&
    isObject(progress) &&
    areCells(progress.restart, Infinity, 1) &&
    Object.entries(limits).every(([layer, most]) => areCells(progress[layer], most, count))
  );
}

function parse(key: string, text: string): Saved | "newer" | "damaged" {
  const read = (): Saved | "newer" | undefined => {
    const stored = JSON.parse(text) as Record<string, unknown>;
    if (typeof stored.version === "number" && stored.version > VERSION) return "newer";
    const second = stored.version === 1 ? fromVersion1(stored) : stored;
    const game = second.version === 2 ? fromVersion2(second) : second;
    return isSound(key, game) ? (game as unknown as Saved) : undefined;
  };
  return attempt(read) ?? "damaged";
}

/** Moves what cannot be read out of the way. It is kept, in case someone can mend it. */
function setAside(key: string, text: string): void {
  localStorage.setItem(`${DAMAGED}${Date.now()}:${key}`, text);
  localStorage.removeItem(key);
}

/** The games, the latest first, and what the player should know about the others. */
export function loadAll(): { games: Saved[]; notice?: string } {
  const games: Saved[] = [];
  let notice: string | undefined;
  for (const [key, text] of attempt(() => Object.entries<string>(localStorage)) ?? []) {
    const game = key.startsWith(GAME) ? parse(key, text) : undefined;
    if (game === "newer") {
      notice = "A game was saved by a newer version of this page. It is left as it is.";
    } else if (game === "damaged") {
      notice = "A saved game is damaged, and has been set aside. The others are unharmed.";
      attempt(() => setAside(key, text));
    } else if (game) {
      games.push(game);
    }
  }
  return { games: games.sort((a, b) => b.played - a.played), notice };
}

export function load(puzzle: string): Saved | undefined {
  const game = parse(GAME + puzzle, attempt(() => localStorage.getItem(GAME + puzzle)) ?? "");
  return typeof game === "object" ? game : undefined;
}

/** Returns whether it is saved. It never writes over what it cannot read. */
export function save(game: Saved): boolean {
  const write = (): boolean => {
    const key = GAME + game.puzzle;
    const old = localStorage.getItem(key);
    const found = old === null ? undefined : parse(key, old);
    if (found === "newer") return false;
    if (found === "damaged") setAside(key, old ?? "");
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...game }));
    return true;
  };
  return attempt(write) ?? false;
}

export function forget(puzzle: string): void {
  drop(`game:${puzzle}`);
}
