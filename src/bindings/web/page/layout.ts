// What a puzzle's board looks like before it has any digit.

import type { Board, Description } from "../package/types.js";
import type { Remote } from "./remote.js";

export interface Layout extends Description {
  /** SVG with the lines and the clues, which lies over the cells. */
  backdrop: string;
}

export async function layoutOf(engine: Remote, puzzle: Board): Promise<Layout> {
  const described = await engine.call("describe", puzzle);
  const empty = await engine.call("withGivens", puzzle, ".".repeat(described.places.length));
  return { ...described, backdrop: await engine.call("picture", empty, { bare: true }) };
}
