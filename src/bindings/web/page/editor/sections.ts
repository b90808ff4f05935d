// What belongs to the whole puzzle: its size, its words, its global rules and its JSON.

import type { RuleKind } from "../../package/types.js";
import { find, make } from "../dom.js";
import { sentence, upTo } from "../notation.js";
import type { Remote } from "../remote.js";
import { causeOf, isGlobal, resized, switched, textIn, uses, type Design } from "./design.js";
import { titleOf } from "./tools.js";

type Change = (change: (design: Design) => Design, topic?: string) => void;

/** A line for each key, each row of the grid and each clue. */
const printed = (design: Design): string =>
  JSON.stringify(design, null, 1).replace(/\n(?: {3,}| {2}(?=[\]}]))/g, "");

/** Returns what shows a design in them. */
export function offerSections(
  engine: Remote,
  kinds: RuleKind[],
  change: Change,
): (design: Design) => void {
  const [size, json] = [find("size", HTMLSelectElement), find("json", HTMLTextAreaElement)];
  for (const side of upTo(16).slice(3)) size.append(new Option(`${side}×${side}`, String(side)));
  size.onchange = () => {
    const side = Number(size.value);
    change((design) => resized(design, side));
  };
  const words = [...document.querySelectorAll<HTMLInputElement>("#sections [name]")];
  for (const field of words)
    field.oninput = () => {
      const { name, value } = field;
      change((design) => ({ ...design, [name]: value || undefined }), name);
    };
  const switches = kinds.filter(isGlobal).map((kind) => {
    const box = make("input", { type: "checkbox" });
    box.onchange = () => {
      const { checked } = box;
      change((design) => switched(design, kind, checked));
    };
    const label = make("label", { title: kind.sentence }, box, titleOf(kind, kinds));
    find("switches", HTMLElement).append(label);
    return [kind, box] as const;
  });
  const fault = find("json-fault", HTMLElement);
  find("apply", HTMLElement).onclick = () =>
    engine.call("toFpuzzles", json.value).then(
      (read) => change(() => read as Design),
      (error: unknown) => (fault.textContent = sentence(causeOf(error))),
    );
  let shown: Design | undefined;
  return (design) => {
    for (const [kind, box] of switches) box.checked = uses(design, kind);
    if (design === shown) return;
    [shown, size.value, json.value] = [design, String(design.size), printed(design)];
    fault.textContent = "";
    find("download", HTMLAnchorElement).href = `data:,${encodeURIComponent(json.value)}`;
    // The field that is being typed in is ahead of the design.
    for (const field of words.filter((own) => !own.matches(":focus")))
      field.value = textIn(design[field.name]);
  };
}
