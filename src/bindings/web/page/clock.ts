import { find } from "./dom.js";
import { duration } from "./notation.js";

/** Milliseconds. Often enough that no second is seen to be skipped. */
const TICK = 250;

/** The time of the game on the board. It stands still while the page is out of sight. */
export class Clock {
  readonly #display = find("time", HTMLElement);
  #before = 0;
  /** When it was last started, unless it stands. */
  #since?: number;
  #isWanted = false;

  constructor() {
    setInterval(() => this.#show(), TICK);
    document.addEventListener("visibilitychange", () => this.run(this.#isWanted));
  }

  get seconds(): number {
    return this.#before + (this.#since === undefined ? 0 : (Date.now() - this.#since) / 1000);
  }

  set seconds(seconds: number) {
    this.#before = seconds;
    this.#since &&= Date.now();
    this.#show();
  }

  run(isWanted: boolean): void {
    [this.#before, this.#isWanted] = [this.seconds, isWanted];
    this.#since = isWanted && !document.hidden ? Date.now() : undefined;
  }

  #show(): void {
    const text = duration(this.seconds);
    if (this.#display.textContent !== text) this.#display.textContent = text;
  }
}
