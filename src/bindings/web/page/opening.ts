// The ways in which a puzzle comes from outside: the Open dialog, pasting and dropping.

import { ask, find, make, parseSvg } from "./dom.js";
import { forgetDraft, loadDraft, loadDrafts, newDraft, saveDraft, type Draft } from "./drafts.js";
import { digitsOf, duration, shapeOf, sidesOf } from "./notation.js";
import { forget, load, loadAll, save, timeOf, type Saved } from "./store.js";

/** A game or a draft, as the list shows it. */
interface Item {
  /** A game's puzzle, or a draft's id. */
  key: string;
  played: number;
  picture: Element;
  title: string;
  state: string;
  /** Deletes it, and returns what undoes that. */
  remove(): () => void;
}

/** A dark square for each given, and a blue one for each entry. */
function thumbnail(stored: Saved | Draft, entries: readonly number[] = []): Element {
  const shape = shapeOf(stored);
  const size = Math.max(...sidesOf(shape));
  const squares = (kind: string, digits: readonly number[]): string => {
    const square = ([row, column]: [number, number], cell: number): string =>
      digits[cell] ? `M${column}.1 ${row}.1h.8v.8h-.8z` : "";
    return `<path class="${kind}" d="${shape.places.map(square).join("")}"/>`;
  };
  const paths = squares("entries", entries) + squares("givens", digitsOf(stored.givens, shape));
  return parseSvg(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" aria-hidden="true">${paths}</svg>`,
  );
}

function gameItem(game: Saved): Item {
  const { puzzle, givens, level, played, progress } = game;
  const open = digitsOf(givens, shapeOf(game)).filter(
    (given, cell) => !given && !progress.entries[cell],
  ).length;
  const state = `${open > 0 ? `${open} to go` : "Filled in"} · ${duration(timeOf(game))}`;
  const remove = (): (() => void) => {
    const deleted = load(puzzle) ?? game;
    forget(puzzle);
    return () => save(load(puzzle) ?? deleted);
  };
  const picture = thumbnail(game, progress.entries);
  return { key: puzzle, played, picture, title: level, state, remove };
}

function draftItem(draft: Draft): Item {
  const { id, played, boards, givens, kind } = draft;
  const [count, noun] =
    boards.length > 1
      ? [boards.length, "board"]
      : [digitsOf(givens, shapeOf(draft)).filter(Boolean).length, "given"];
  const state = `${count} ${noun}${count === 1 ? "" : "s"}`;
  const remove = (): (() => void) => {
    const deleted = loadDraft(id) ?? draft;
    forgetDraft(id);
    return () => saveDraft(loadDraft(id) ?? deleted);
  };
  const picture = thumbnail(draft);
  return { key: id, played, picture, title: kind ? `Draft · ${kind}` : "Draft", state, remove };
}

/** What this tab has open cannot be deleted. The first of that is in view. */
function entry(item: Item, open: string[]): HTMLElement {
  const { key, played, picture, title, state } = item;
  const date = new Date(played).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  const words = make("span", {}, `${title} `, make("small", {}, `${state} · ${date}`));
  const opener = make("button", { value: key }, picture, words);
  const remover = make("button", { type: "button", class: "link" }, "Delete");
  // It can be undone for as long as the list is open.
  let undo: (() => void) | undefined;
  remover.onclick = () => {
    undo?.();
    undo = undo ? undefined : item.remove();
    opener.disabled = Boolean(undo);
    remover.textContent = undo ? "Undo" : "Delete";
  };
  const label = make("small", {}, key === open[0] ? "Now" : "");
  return make("div", { class: "game" }, opener, open.includes(key) ? label : remover);
}

/** What the player chooses in the dialog, if anything. */
export async function choose(open: string[]): Promise<Saved | Draft | File | "set" | undefined> {
  const [{ games }, drafts] = [loadAll(), loadDrafts()];
  const [text, file] = [find("text", HTMLTextAreaElement), find("file", HTMLInputElement)];
  const items = [...games.map(gameItem), ...drafts.map(draftItem)];
  const entries = items.sort((a, b) => b.played - a.played).map((item) => entry(item, open));
  find("games", HTMLElement).replaceChildren(...entries);
  text.value = file.value = "";
  find("choose", HTMLElement).onclick = () => file.click();
  file.onchange = () => find("open-dialog", HTMLDialogElement).close("file");
  const choice = await ask("open-dialog");
  if (choice === "file") return file.files?.[0];
  if (choice === "text") return new File([text.value], "the text");
  if (choice === "type") return newDraft();
  if (choice === "set") return choice;
  // Another tab may have gone on since the list was made.
  const listed =
    games.find((own) => own.puzzle === choice) ?? drafts.find(({ id }) => id === choice);
  return load(choice) ?? loadDraft(choice) ?? listed;
}

/** Calls `take` with whatever is pasted or dropped on the page. */
export function accept(take: (source: File) => void): void {
  const hand = (event: Event, data: DataTransfer | null): void => {
    if (!data) return;
    // A spreadsheet offers both the cells and a picture of them.
    const text = data.getData("text/plain");
    const file = text && event.type === "paste" ? undefined : data.files[0];
    if (!file && event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    take(file ?? new File([text], "the text"));
  };
  addEventListener("paste", (event) => hand(event, event.clipboardData));
  addEventListener("drop", (event) => hand(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
