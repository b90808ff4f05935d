import { App } from "./app.js";
import { find } from "./dom.js";
import { listen } from "./input.js";
import { offerVarieties } from "./varieties.js";
import { Panel } from "./panel.js";
import { Remote, type Modules } from "./remote.js";
import { startSettings } from "./settings.js";
import { layoutOf } from "./layout.js";
import { Stage } from "./stage.js";

/** Its name has its hash, so that an open page cannot be given that of a newer edition. */
declare const FAST_MODULE: string;

let app: App | undefined;

function giveUp(heading: string, advice: string, error: unknown): void {
  find("heading", HTMLElement).textContent = heading;
  const retry = { label: "Try again", run: () => location.reload(), isPrimary: true };
  new Panel().show(`${advice}\n${String(error)}`, [retry]);
  document.body.dataset.mode = "failed";
}

async function download(file: string): Promise<ArrayBuffer> {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
  return response.arrayBuffer();
}

async function start(bytes: ArrayBuffer): Promise<void> {
  // Not streamed, since some hosts do not know its type.
  const best = await WebAssembly.compile(bytes);
  let fetching: Promise<unknown> | undefined;
  const fetchFast = (): Promise<unknown> =>
    download(FAST_MODULE)
      .then(async (fast) => (modules.best = await WebAssembly.compile(fast)))
      .catch(() => (fetching = undefined));
  const modules: Modules = { best, upgrade: () => (fetching ??= fetchFast()) };
  const quick = new Remote(modules);
  const stage = new Stage(modules, quick, await layoutOf(quick, "0".repeat(81)));
  offerVarieties(quick, new Remote(modules), await quick.call("varieties"));
  listen(stage);
  app = new App(stage);
  await app.start();
  void finishLoading(modules);
}

/** What would delay the first puzzle if it shared the connection. A game needs none of it. */
async function finishLoading(modules: Modules): Promise<void> {
  await modules.upgrade();
  if ("serviceWorker" in navigator)
    await navigator.serviceWorker.register("offline.js").catch(() => undefined);
}

startSettings(() => app?.redraw());
download("ninefold.wasm")
  .then(start, (error: unknown) =>
    giveUp("The download failed", "Check the connection. Your games are unharmed.", error),
  )
  .catch((error: unknown) =>
    giveUp("The page could not start", "It needs a browser of 2024 or later.", error),
  );
