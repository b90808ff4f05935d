// The sizes and the rules that New offers, each with a small picture.

import type { Grade, Varieties } from "../package/types.js";
import { find, make, parseSvg } from "./dom.js";
import { sentence } from "./notation.js";
import { Cancelled, type Remote } from "./remote.js";
import { keep, recall } from "./storage.js";

const CLASSIC = "9x9";
/** A rule's clues are seen best on the smallest board that has room for a few. */
const SMALLEST_EXAMPLE = 6;

const nameOf = (size: number): string => `${size}x${size}`;

function sketch(cells: string): string {
  const shapes = Array.from(cells, (cell, index) => {
    const [x, y] = [index % 5, Math.floor(index / 5)];
    const fill = cell === "x" ? "#f3b9a2" : "#fff";
    const square = `<path d="M${x} ${y}h1v1h-1z" fill="${fill}" stroke="#888" stroke-width=".04"/>`;
    const digit = `<text x="${x + 0.25}" y="${y + 0.82}" font-size=".9">${cell}</text>`;
    return /\d/.test(cell) ? square + digit : square;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 5">${shapes.join("")}</svg>`;
}

async function example(engine: Remote, variant: string): Promise<string> {
  const [puzzle = ""] = await engine.call("generate", { seed: 1, grade: "easy", variant });
  return engine.call("picture", puzzle, { bare: true });
}

const inputs = (): HTMLInputElement[] => [
  ...find("variety", HTMLElement).querySelectorAll("input"),
];

/** As `generate` takes it, unless the choice is classic sudoku. */
export function chosenVariant(): string | undefined {
  const list = inputs().flatMap((input) => (input.checked ? input.value : []));
  return list.join() === CLASSIC ? undefined : list.join();
}

/** Offers each grade once the generator has accepted it. On a small board that can take seconds. */
async function offerGrades(prober: Remote): Promise<void> {
  const [grades, refusal] = [find("grades", HTMLElement), find("refusal", HTMLElement)];
  const variant = chosenVariant();
  const buttons = [...grades.querySelectorAll("button")].filter(({ value }) => value !== "daily");
  prober.cancel();
  grades.classList.toggle("varied", Boolean(variant));
  refusal.textContent = "";
  for (const button of buttons) button.disabled = Boolean(variant);
  if (!variant || !find("new-dialog", HTMLDialogElement).open) return;
  for (const button of buttons) {
    try {
      await prober.call("generate", { variant, grade: button.value as Grade, count: 0 });
      button.disabled = false;
    } catch (error) {
      if (error instanceof Cancelled) return;
      refusal.textContent ||= sentence((error as Error).message);
    }
  }
}

/** `prober` is for the work that the next choice ends. */
export function offerVarieties(engine: Remote, prober: Remote, { sizes, rules }: Varieties): void {
  const [variety, stored] = [find("variety", HTMLDetailsElement), recall("kinds")];
  const known = (typeof stored.list === "string" ? stored.list : "").split(",");
  const chosen = sizes.some((size) => known.includes(nameOf(size))) ? known : [CLASSIC];
  /** The frames that are still to be drawn, each with the variant of its example. */
  const frames = new Map<HTMLElement, string>();
  const offer = (type: "radio" | "checkbox", value: string, title: string): HTMLElement => {
    const input = make("input", { type, name: type, value });
    const frame = make("span", { class: "thumbnail", "aria-hidden": "true" });
    input.checked = chosen.includes(value);
    const group = find(type === "radio" ? "sizes" : "variants", HTMLElement);
    group.append(make("label", {}, input, frame, title));
    return frame;
  };
  for (const size of sizes.map(nameOf))
    frames.set(offer("radio", size, size.replace("x", "×")), size);
  for (const rule of rules) {
    const frame = offer("checkbox", rule.name, rule.title);
    const size = Math.min(...rule.sizes.filter((own) => own >= SMALLEST_EXAMPLE));
    if (rule.sketch) frame.append(parseSvg(sketch(rule.sketch)));
    else frames.set(frame, `${nameOf(size)},${rule.name}`);
  }
  const show = (): void => {
    const size = parseInt(chosenVariant() ?? CLASSIC);
    for (const input of inputs()) {
      input.disabled = rules.some((own) => own.name === input.value && !own.sizes.includes(size));
      input.checked &&= !input.disabled;
    }
    void offerGrades(prober);
  };
  variety.onchange = () => {
    show();
    keep("kinds", { list: chosenVariant() });
  };
  new MutationObserver(show).observe(find("new-dialog", HTMLElement), {
    attributeFilter: ["open"],
  });
  // They are drawn when they are first seen. One that fails leaves its name alone.
  variety.ontoggle = () => {
    for (const [frame, variant] of frames)
      example(engine, variant).then(
        (svg) => frame.replaceChildren(parseSvg(svg)),
        () => undefined,
      );
    frames.clear();
  };
  show();
}
