// Links, pictures and printing.

import { ask, find, make } from "./dom.js";
import type { Play } from "./play.js";

/** Pixels: sharp on any screen, and on paper. */
const PICTURE_SIZE = 1200;

/** After the `#`, so that no server sees it; and with zeros, since chats drop dots from a link's end. */
function linkTo(givens: string): string {
  return new URL(`#p=${givens}`, location.href).href;
}

/** What the address has in a puzzle's place, which is then taken out so that a reload finds the game. */
export function takeLink(): string | undefined {
  const { hash, pathname, search } = location;
  if (hash.length <= 1) return undefined;
  history.replaceState(null, "", pathname + search);
  return hash.replace(/^#(p=)?/, "");
}

export async function share(play: Play): Promise<void> {
  const [link, copy] = [find("link", HTMLInputElement), find("copy", HTMLButtonElement)];
  link.value = linkTo(play.saved.givens);
  copy.textContent = "Copy";
  copy.onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      // Without https there is no clipboard, but the link is selected.
      copy.textContent = "Copy it by hand";
    }
  };
  const choice = await ask("share-dialog");
  if (choice === "print") print();
  if (choice === "picture") await savePicture(play);
}

async function savePicture({ stage, game, progress }: Play): Promise<void> {
  const style = { size: PICTURE_SIZE, candidates: progress.auto };
  const svg = await stage.quick.call("picture", game, style);
  const image = make("img", {
    src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
  });
  await image.decode();
  const canvas = make("canvas", { width: String(PICTURE_SIZE), height: String(PICTURE_SIZE) });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  make("a", { href: canvas.toDataURL(), download: "sudoku.png" }).click();
}
