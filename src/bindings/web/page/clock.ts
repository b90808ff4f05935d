import { find } from "./dom.js";
import { duration } from "./notation.js";

/** Milliseconds. Often enough that no second is seen to be skipped. */
const TICK = 250;

/** The time of the game on the board. It stands still while the page is out of sight. */
export class Clock {
  readonly #display = find("time", HTMLElement);
  /** Its seconds at the game's last restart, from which it shows the time. */
  restart = 0;
  /** The puzzle of that game. Tabs that have the same one share their time. */
  game = "";
  readonly #tabs = new BroadcastChannel("ninefold:time");
  #before = 0;
  /** When it was last started, unless it stands. Unlike the date, this clock cannot be set. */
  #since?: number;
  #isWanted = false;

  constructor() {
    setInterval(() => this.#show(), TICK);
    document.addEventListener("visibilitychange", () => this.run(this.#isWanted));
    this.#tabs.onmessage = ({ data: [game, seconds] }: MessageEvent<[string, number]>) => {
      if (game === this.game) this.seconds = Math.max(this.seconds, seconds);
    };
  }

  tellOtherTabs(): void {
    this.#tabs.postMessage([this.game, this.seconds]);
  }

  get seconds(): number {
    return (
      this.#before + (this.#since === undefined ? 0 : (performance.now() - this.#since) / 1000)
    );
  }

  set seconds(seconds: number) {
    this.#before = seconds;
    this.#since &&= performance.now();
    this.#show();
  }

  run(isWanted: boolean): void {
    [this.#before, this.#isWanted] = [this.seconds, isWanted];
    this.#since = isWanted && !document.hidden ? performance.now() : undefined;
  }

  #show(): void {
    const text = duration(Math.max(this.seconds - this.restart, 0));
    if (this.#display.textContent !== text) this.#display.textContent = text;
  }
}
