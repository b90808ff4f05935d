import { App } from "./app.js";
import { find } from "./dom.js";
import { listen } from "./input.js";
import { Remote } from "./remote.js";
import { Stage } from "./stage.js";

async function start(): Promise<void> {
  const response = await fetch("ninefold.wasm");
  if (!response.ok) throw new Error(`ninefold.wasm gave status ${response.status}`);
  // Not streamed, since some hosts do not know its type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const quick = new Remote(module);
  const stage = new Stage(module, quick, await quick.call("peers"));
  listen(stage);
  await new App(stage).start();
}

start().catch((error: unknown) => {
  find("heading", HTMLElement).textContent = "The page could not start";
  find("message", HTMLElement).textContent =
    `It needs a browser of 2023 or later, and must come from a web server. ${String(error)}`;
});

// Where there is no service worker the page works as well, but cannot be reloaded offline.
if ("serviceWorker" in navigator)
  navigator.serviceWorker.register("offline.js").catch(() => undefined);
