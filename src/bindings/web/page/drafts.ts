// Puzzles that were typed in or read, and are not yet games. docs/page.md has their key.

import type { FileRecord, Fpuzzles, Game } from "../package/types.js";
import { find } from "./dom.js";
import type { Moves } from "./history.js";
import { blank, CLASSIC, digitsOf, lineOf, sentence, shapeToStore, square } from "./notation.js";
import type { Shape } from "./notation.js";
import { fromGame, isUntouched } from "./progress.js";
import { areCells, areMoves, attempt, drop, hasShape, isObject, isWhole } from "./storage.js";
import { keep, LAST_CELL, recall } from "./storage.js";

/** Version 1 had no `designs`, and is read as it is. */
const VERSION = 2;
/** About 100 KB. A longer list would crowd out the games, so only its mended boards are stored. */
const MOST_STORED = 500;
const EMPTY = lineOf(blank(CLASSIC), CLASSIC);

/** A puzzle's JSON at each step of undo and redo, and the index of the present one. */
export interface Revisions {
  texts: string[];
  at: number;
}

export interface DraftBoard {
  /** As it was read, with any pencilmarks. */
  puzzle: string;
  game: Game;
  /** Why it could not be read. */
  fault?: string;
  /** Its givens, once a person has changed them. */
  mend?: { digits: readonly number[]; moves: Moves };
  /** Once the editor has changed it. */
  designs?: Revisions;
}

export interface Draft {
  id: string;
  /** When it was last saved, in milliseconds since 1970. */
  played: number;
  boards: DraftBoard[];
  /** Of the board in view. */
  index: number;
  cursor: number;
  /** What the list shows of that board: a character for each cell, and its title or kind unless it is classic. */
  givens: string;
  kind: string;
  /** As in a saved game. */
  shape?: Shape;
}

const boardOf = (puzzle: string): DraftBoard => ({ puzzle, game: { givens: puzzle } });

export function newDraft(boards = [boardOf(EMPTY)]): Draft {
  const id = Math.random().toString(36).slice(2);
  return { id, played: 0, boards, index: 0, cursor: 0, givens: EMPTY, kind: "" };
}

/** Most of a classic record's text is the entries and the marks that it does not have. */
function compact(game: Game): Game {
  const { givens } = game;
  const isBare =
    givens.length === EMPTY.length &&
    isUntouched(fromGame(game, digitsOf(givens, CLASSIC), CLASSIC));
  return isBare ? { givens } : game;
}

export function draftOf(records: FileRecord[]): Draft {
  const isShort = records.length <= MOST_STORED;
  const boards = records.map(({ line, puzzle, game, error }): DraftBoard => {
    if (!game) return { ...boardOf(EMPTY), fault: sentence(`line ${line}: ${error}`) };
    // A classic puzzle has its title only in the link of its game.
    const whole = game.givens.includes("fpuzzles") ? game.givens : puzzle;
    return { puzzle: whole, game: isShort ? compact(game) : game };
  });
  return isShort ? twinOf(boards) : newDraft(boards);
}

/** A draft that opens in the editor, even if its puzzle is classic. */
export const designDraft = (puzzle: Fpuzzles): Draft => twinOf([boardOf(JSON.stringify(puzzle))]);

/** What is read twice is listed once. */
function twinOf(boards: DraftBoard[]): Draft {
  const text = JSON.stringify(boards);
  const twin = loadDrafts().find((draft) => JSON.stringify(draft.boards) === text);
  return twin ? { ...twin, index: 0 } : newDraft(boards);
}

function isMend(mend: unknown): mend is NonNullable<DraftBoard["mend"]> {
  if (!isObject(mend) || !Array.isArray(mend.digits)) return false;
  const count = mend.digits.length;
  return areCells(mend.digits, 16, count) && areMoves(mend.moves, { digits: 16 }, count);
}

function isBoard(board: unknown): boolean {
  if (!isObject(board) || !isObject(board.game)) return false;
  const { entries = "", marks = "", givens } = board.game;
  const { texts: designs = [""], at = 0 } = isObject(board.designs) ? board.designs : {};
  if (!Array.isArray(designs) || !isWhole(at, designs.length - 1)) return false;
  const texts = [board.puzzle, board.fault ?? "", givens, entries, marks, designs].flat();
  return texts.every((text) => typeof text === "string") && (!board.mend || isMend(board.mend));
}

/** One that is damaged, or of a later version, stays where it is. */
export function loadDraft(id: string): Draft | undefined {
  const stored = recall(`draft:${id}`);
  const { version, played, boards, index, cursor, kind } = stored;
  const isSound =
    (version === 1 || version === VERSION) &&
    Number.isFinite(played) &&
    Array.isArray(boards) &&
    boards.every(isBoard) &&
    isWhole(index, boards.length - 1) &&
    isWhole(cursor, LAST_CELL) &&
    hasShape(stored) &&
    typeof kind === "string";
  return isSound ? { ...(stored as unknown as Draft), id } : undefined;
}

/** The latest first. */
export function loadDrafts(): Draft[] {
  migrate();
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.flatMap((key) => /^ninefold:draft:(.+)/.exec(key)?.[1] ?? []);
  return ids.flatMap((id) => loadDraft(id) ?? []).sort((a, b) => b.played - a.played);
}

/** Returns whether it is saved. */
export function saveDraft({ id, ...draft }: Draft): boolean {
  const shown = draft.boards[draft.index];
  const isKept = (board: DraftBoard): boolean => board === shown || Boolean(board.mend);
  const boards = draft.boards.length > MOST_STORED ? draft.boards.filter(isKept) : draft.boards;
  const index = boards.findIndex((board) => board === shown);
  return keep(`draft:${id}`, { ...draft, version: VERSION, boards, index });
}

/** Saves a draft whose board in view has these givens, or says that it cannot. Returns the draft. */
export function saveShown(draft: Draft, givens: readonly number[], shape: Shape): Draft {
  const next = { ...draft, givens: lineOf(givens, shape), shape: shapeToStore(shape) };
  const played = Math.max(Date.now(), draft.played + 1);
  const isSaved = saveDraft({ ...next, played });
  find("unsaved", HTMLElement).hidden = isSaved;
  return isSaved ? { ...next, played } : next;
}

export const forgetDraft = (id: string): void => drop(`draft:${id}`);

/** Before drafts had versions there was only one, with the link of its rules if it had any. */
function migrate(): void {
  const { digits, moves, rules, cursor } = recall("draft");
  const mend = { digits, moves };
  if (!isMend(mend) || !isWhole(cursor, mend.digits.length - 1)) return;
  const draft = newDraft([{ ...boardOf(typeof rules === "string" ? rules : EMPTY), mend }]);
  const givens = lineOf(mend.digits, square(Math.sqrt(mend.digits.length)));
  if (saveDraft({ ...draft, played: Date.now(), cursor, givens })) drop("draft");
}
