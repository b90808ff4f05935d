// The fields of the chosen clue, one for each key of its kind.

import type { RuleKind } from "../../package/types.js";
import { find, make } from "../dom.js";
import { capital } from "../notation.js";
import { attempt } from "../storage.js";
import { listOf, type Keys } from "./design.js";
import { clueOf, type Choice } from "./strokes.js";

/** How a key's value is typed. What cannot be read goes to the engine as text, which says why. */
interface Notation {
  read(text: string): unknown;
  write(value: unknown): string;
}

const wordsIn = (text: string): string[] => text.toUpperCase().match(/[^\s,;]+/g) ?? [];
const JSON_TEXT: Notation = {
  read: (text) => attempt((): unknown => JSON.parse(text)) ?? text,
  write: (value) => (typeof value === "string" ? value : JSON.stringify(value)),
};
const TEXT: Notation = { ...JSON_TEXT, read: (text) => text };
const CAPITALS: Notation = { ...JSON_TEXT, read: (text) => text.toUpperCase() };
const LIST: Notation = {
  read: (text) => wordsIn(text).map((word) => JSON_TEXT.read(word)),
  write: (value) => [value].flat().join(" "),
};
const LINES: Notation = {
  read: (text) => text.match(/[^,;]+/g)?.map(wordsIn),
  write: (value) => Array.from(listOf(value), (line) => LIST.write(line)).join(", "),
};

/** A key that is not here is typed as JSON. Beside the notation stands an example, or the choices. */
const FIELDS: Partial<Record<string, [Notation, (string | string[])?]>> = {
  value: [CAPITALS],
  cell: [CAPITALS, "R0C1"],
  counter: [CAPITALS, "R1C1"],
  cells: [LIST, "R1C1 R1C2"],
  cloneCells: [LIST, "R4C1 R4C2"],
  lines: [LINES, "R1C1 R1C2, R3C1 R4C2"],
  values: [LIST, "1 2 3"],
  digits: [LIST, "1 2 3"],
  factors: [LIST, "10 1"],
  direction: [TEXT, ["UL", "UR", "DL", "DR"]],
  different: [JSON_TEXT, ["true"]],
  formula: [TEXT, "abs(a - b) > 2"],
  regex: [TEXT, "([1-4][5-9])*"],
  name: [TEXT],
  sentence: [TEXT],
  look: [TEXT, ["line", "bulb", "ends", "dot", "cage", "circles", "none"]],
  color: [TEXT, "#F0A040"],
  label: [TEXT],
};
const PRESENTATION = ["name", "sentence", "look", "color", "label"];

type Field = HTMLInputElement | HTMLSelectElement;

export class ClueForm {
  readonly #form = find("clue", HTMLFormElement);
  #fields: Field[] = [];
  #shown?: Choice;

  constructor(changed: (keys: Keys) => void, done: () => void) {
    this.#form.onchange = ({ target }) => {
      const { name, value } = target as Field;
      const text = value.trim();
      changed({ [name]: text ? this.#notation(name).read(text) : undefined });
    };
    // A finger takes the focus late or never, and what was typed must go to its own clue.
    document.onpointerdown = ({ target }) => {
      if (!this.#form.contains(target as Node)) this.#form.querySelector<Field>(":focus")?.blur();
    };
    this.#form.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      done();
    };
  }

  /** A field is written only if its key has changed, since someone may be typing in it. */
  show(choice?: Choice): void {
    const before = this.#shown;
    this.#shown = choice;
    this.#form.hidden = !choice;
    if (!choice) return;
    if (choice.kind !== before?.kind) this.#build(choice.kind);
    const isSame = choice.kind === before?.kind && choice.index === before.index;
    for (const field of this.#fields) {
      const text = this.#textOf(choice, field.name);
      if (!isSame || text !== this.#textOf(before, field.name)) field.value = text;
    }
  }

  /** Lets the key that is being pressed begin a new value. Returns whether the clue takes one. */
  beginValue(): boolean {
    const field = this.#fields.find(({ name }) => name.startsWith("value"));
    if (!this.#shown || !(field instanceof HTMLInputElement)) return false;
    field.focus();
    field.select();
    return true;
  }

  /** A general rule's value may be a list. */
  #notation(key: string): Notation {
    const isData = key === "value" && this.#shown?.kind.shape === "general";
    return isData ? JSON_TEXT : (FIELDS[key]?.[0] ?? JSON_TEXT);
  }

  #textOf(choice: Choice, key: string): string {
    const value = clueOf(choice)[key] ?? undefined;
    return value === undefined ? "" : this.#notation(key).write(value);
  }

  #build({ name, shape, keys, value }: RuleKind): void {
    const all = shape === "general" ? [...keys, ...PRESENTATION] : keys;
    this.#fields = [...new Set(value === "none" ? all : ["value", ...all])].map((key) => {
      const [, example = ""] = FIELDS[key] ?? [JSON_TEXT, "JSON"];
      if (typeof example !== "string")
        return make("select", { name: key }, ...["", ...example].map((own) => new Option(own)));
      const isNumber = key === "value" && !["general", "numeral"].includes(shape);
      const placeholder = key === "value" && value === "open" ? "?" : example;
      return make("input", { name: key, placeholder, inputmode: isNumber ? "numeric" : "text" });
    });
    const labelled = (field: Field): HTMLElement =>
      make("label", {}, capital(field.name.replace("Cells", " cells")), field);
    this.#form.ariaLabel = `The chosen clue of the ${name}`;
    this.#form.replaceChildren(...this.#fields.map(labelled));
  }
}
