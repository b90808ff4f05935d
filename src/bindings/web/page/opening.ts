// The ways in which a puzzle comes from outside: the Open dialog, pasting and dropping.

import { ask, find, make } from "./dom.js";
import { digitsOf } from "./notation.js";
import { load, type Saved } from "./store.js";

/** More are kept, but would bury the dialog. */
const MOST_LISTED = 30;

function entry({ givens, level, played, progress }: Saved): HTMLElement {
  const open = digitsOf(givens).filter((given, cell) => !given && !progress.entries[cell]).length;
  const date = new Date(played).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return make(
    "button",
    { value: givens },
    `${level} `,
    make("small", {}, `${open > 0 ? `${open} cells to go` : "Filled in"} · ${date}`),
  );
}

/** What the player chooses in the dialog, if anything. */
export async function choose(): Promise<Saved | File | "type" | undefined> {
  const { games } = load();
  const [text, file] = [find("text", HTMLTextAreaElement), find("file", HTMLInputElement)];
  find("games", HTMLElement).replaceChildren(...games.slice(0, MOST_LISTED).map(entry));
  text.value = file.value = "";
  find("choose", HTMLElement).onclick = () => file.click();
  file.onchange = () => find("open-dialog", HTMLDialogElement).close("file");
  const choice = await ask("open-dialog");
  if (choice === "file") return file.files?.[0];
  if (choice === "text") return new File([text.value], "the text");
  return choice === "type" ? choice : games.find(({ givens }) => givens === choice);
}

/** Calls `take` with whatever is pasted or dropped on the page. */
export function accept(take: (source: File) => void): void {
  const hand = (event: Event, data: DataTransfer | null): void => {
    if (!data || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    // A spreadsheet offers both the cells and a picture of them.
    const [text, file] = [data.getData("text/plain"), data.files[0]];
    take(file && !(text && event.type === "paste") ? file : new File([text], "the text"));
  };
  addEventListener("paste", (event) => hand(event, event.clipboardData));
  addEventListener("drop", (event) => hand(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
