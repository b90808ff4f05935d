// The choice of what to draw. All but the board's own two tools come from the table of rules.

import type { RuleKind } from "../../package/types.js";
import { find, make } from "../dom.js";
import { capital } from "../notation.js";
import { isGlobal, uses, type Design } from "./design.js";

export type Tool = RuleKind | "givens" | "regions";

/** For each shape, its group in the list and how it is drawn. */
const SHAPES: Partial<Record<string, [string, string]>> = {
  regions: ["Areas", "Drag from a region over the cells that should join it."],
  area: ["Areas", "Drag over cells. A drag from an area adds to it."],
  copy: ["Areas", "Drag over an area, and then over its partner."],
  line: ["Lines", "Drag along the line."],
  arrow: ["Lines", "Drag from the circle to the tip."],
  dot: ["Between cells", "Tap an edge, or drag from one cell to the other."],
  numeral: ["Between cells", "Tap an edge, or drag from one cell to the other."],
  corner: ["Between cells", "Tap where four cells meet."],
  cell: ["In a cell", "Tap a cell."],
  outside: ["Outside the board", "Tap beside a row or a column."],
  diagonal: ["Outside the board", "Drag along a diagonal, from its start."],
  general: ["A rule of your own", "Drag over its cells, and then state the rule."],
};

/** Kinds that share a name are told apart by their keys. */
export function titleOf({ name, key }: RuleKind, kinds: RuleKind[]): string {
  const isShared = kinds.filter((own) => own.name === name).length > 1;
  return capital(isShared ? `${name} (${key})` : name);
}

/** A list of all tools, and a button for each that is in use. Returns what shows those. */
export function offerTools(
  kinds: RuleKind[],
  choose: (tool: Tool) => void,
): (design: Design, chosen: Tool) => void {
  const drawn = kinds.filter((kind) => !isGlobal(kind));
  const list = find("all-tools", HTMLSelectElement);
  for (const label of new Set(Object.values(SHAPES).map((own) => own?.[0] ?? ""))) {
    const group = drawn.filter(({ shape }) => SHAPES[shape]?.[0] === label);
    const options = group.map((kind) => new Option(titleOf(kind, kinds), kind.key));
    list.append(
      make("optgroup", { label }, ...options.sort((a, b) => a.text.localeCompare(b.text))),
    );
  }
  list.onchange = () => choose(drawn.find(({ key }) => key === list.value) ?? "givens");
  list.onblur = () => (list.value = "");
  const buttons = (["givens", "regions", ...drawn] as const).map((tool) => {
    const title = typeof tool === "string" ? capital(tool) : titleOf(tool, kinds);
    const button = find("chips", HTMLElement).appendChild(make("button", {}, title));
    button.onclick = () => choose(tool);
    return [tool, button] as const;
  });
  return (design, chosen) => {
    for (const [tool, button] of buttons) {
      button.hidden = typeof tool !== "string" && tool !== chosen && !uses(design, tool);
      button.ariaPressed = String(tool === chosen);
    }
    const shape = typeof chosen === "string" ? chosen : chosen.shape;
    find("drawing", HTMLElement).dataset.tool = shape;
    find("help", HTMLElement).textContent = SHAPES[shape]?.[1] ?? "";
  };
}
