import { App } from "./app.js";
import { find } from "./dom.js";
import { listen } from "./input.js";
import { offerVarieties } from "./varieties.js";
import { Panel } from "./panel.js";
import { Remote } from "./remote.js";
import { startSettings } from "./settings.js";
import { layoutOf } from "./layout.js";
import { Stage } from "./stage.js";

let app: App | undefined;

function giveUp(heading: string, advice: string, error: unknown): void {
  find("heading", HTMLElement).textContent = heading;
  const retry = { label: "Try again", run: () => location.reload(), isPrimary: true };
  new Panel().show(`${advice}\n${String(error)}`, [retry]);
  document.body.dataset.mode = "failed";
}

async function download(): Promise<ArrayBuffer> {
  const response = await fetch("ninefold.wasm");
  if (!response.ok) throw new Error(`ninefold.wasm gave status ${response.status}`);
  return response.arrayBuffer();
}

async function start(bytes: ArrayBuffer): Promise<void> {
  // Not streamed, since some hosts do not know its type.
  const module = await WebAssembly.compile(bytes);
  const quick = new Remote(module);
  const stage = new Stage(module, quick, await layoutOf(quick, "0".repeat(81)));
  offerVarieties(quick, await quick.call("varieties"));
  listen(stage);
  app = new App(stage);
  await app.start();
}

startSettings(() => app?.redraw());
download()
  .then(start, (error: unknown) =>
    giveUp("The download failed", "Check the connection. Your games are unharmed.", error),
  )
  .catch((error: unknown) =>
    giveUp("The page could not start", "It needs a browser of 2024 or later.", error),
  );

// Where there is no service worker the page works as well, but cannot be reloaded offline.
if ("serviceWorker" in navigator)
  navigator.serviceWorker.register("offline.js").catch(() => undefined);
