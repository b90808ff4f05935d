// The Share dialog: a link, a picture or a print.

import type { Game } from "../package/types.js";
import { ask, find, make } from "./dom.js";
import { linkTo } from "./links.js";
import { digitsOf, lineOf, marksOf, setsOf, type Shape } from "./notation.js";
import type { Remote } from "./remote.js";

/** Pixels: sharp on any screen, and on paper. */
const PICTURE_SIZE = 1200;

function offerLink(id: string, address: string): void {
  const [link, copy] = [find(id, HTMLInputElement), find(`copy-${id}`, HTMLButtonElement)];
  link.value = address;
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
}

/** `auto` says whether the game's marks are the automatic ones. */
export async function share(engine: Remote, game: Game, auto: boolean): Promise<void> {
  const shape = await engine.call("describe", game.givens);
  const { classic, givens, link } = shape;
  offerLink("link", linkTo(classic ? lineOf(digitsOf(givens, shape), shape) : link));
  offerLink("pad-link", link);
  const choice = await ask("share-dialog");
  document.body.classList.toggle("print-blank", choice === "print-blank");
  onafterprint = () => document.body.classList.remove("print-blank");
  if (choice.startsWith("print")) print();
  if (choice === "picture") await savePicture(engine, game, auto, shape);
}

async function savePicture(engine: Remote, game: Game, auto: boolean, shape: Shape): Promise<void> {
  const style = { size: PICTURE_SIZE, candidates: auto };
  // Marks that an entry hides are left out, as on the board.
  const seen = setsOf((await engine.call("survey", game)).candidates, shape);
  const marks =
    game.marks &&
    marksOf(
      setsOf(game.marks, shape).map((set, cell) => set & (seen[cell] ?? 0)),
      shape,
    );
  const svg = await engine.call("picture", { ...game, marks }, style);
  const image = make("img", {
    src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
  });
  await image.decode();
  const canvas = make("canvas", { width: String(image.width), height: String(image.height) });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  make("a", { href: canvas.toDataURL(), download: "sudoku.png" }).click();
}
