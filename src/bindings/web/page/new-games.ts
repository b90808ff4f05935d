// New games: by grade, or for the day.

import type { Grade, Order } from "../package/types.js";
import { ask, find } from "./dom.js";
import { bestTime } from "./finish.js";
import { duration, levelOf } from "./notation.js";
import type { Remote } from "./remote.js";
import { gameOf, type Saved } from "./store.js";

export async function chooseKind(): Promise<Grade | "daily" | ""> {
  for (const button of find("grades", HTMLElement).querySelectorAll("button")) {
    const best = bestTime(button.value);
    button.dataset.best = best === undefined ? "" : `Best ${duration(best)}`;
  }
  return (await ask("new-dialog")) as Grade | "daily" | "";
}

/** The seed is the date, such as 20270131, so everyone has the same puzzle on that day. */
function daily(now: Date): Order {
  const seed = 10_000 * now.getFullYear() + 100 * (now.getMonth() + 1) + now.getDate();
  return { seed, grade: "medium" };
}

export async function deal(
  engine: Remote,
  kind: Grade | "daily",
  variant?: string,
): Promise<Saved> {
  const now = new Date();
  const order: Order = kind === "daily" ? daily(now) : { grade: kind, variant };
  const symmetry = order.variant ? undefined : "half-turn";
  const [puzzle = ""] = await engine.call("generate", { ...order, symmetry });
  const described = await engine.call("describe", puzzle);
  const level =
    kind === "daily"
      ? `Daily · Medium · ${now.toLocaleDateString("en-GB", { dateStyle: "medium" })}`
      : levelOf(await engine.call("rate", puzzle, { deep: true }), described);
  return { ...gameOf(described, level), generated: true, unaided: true };
}
