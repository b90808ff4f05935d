import { find, make, parseSvg } from "./dom.js";
import { BLANK, CELLS, DIGITS, digitsIn } from "./notation.js";

/** What is on the board. */
export interface Face {
  givens: readonly number[];
  entries?: readonly number[];
  marks?: readonly number[];
  clashes?: readonly number[];
  isSolved?: boolean;
}

function lines(kind: string, places: number[]): string {
  return `<path class="${kind}" d="${places.map((at) => `M${at} 0v9M0 ${at}h9`).join("")}"/>`;
}

/** The grid of cells, with the selection, and a picture that may lie over it. */
export class Board {
  readonly #grid = find("board", HTMLElement);
  readonly #overlay = find("overlay", HTMLElement);
  readonly #cells = CELLS.map(() => make("div", { role: "gridcell" }));
  readonly #peers: readonly number[][];
  #face: Face = { givens: BLANK };
  #selected = 0;

  constructor(peers: readonly number[][], onPress: () => void) {
    this.#peers = peers;
    const rows = DIGITS.map((row) =>
      make("div", { role: "row" }, ...this.#cells.slice(9 * row - 9, 9 * row)),
    );
    const paths = lines("thin", [1, 2, 4, 5, 7, 8]) + lines("thick", [0, 3, 6, 9]);
    this.#grid.append(
      ...rows,
      parseSvg(
        `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" aria-hidden="true">${paths}</svg>`,
      ),
    );
    for (const kind of ["rows", "columns"]) {
      const numbers = DIGITS.map((number) => make("span", {}, String(number)));
      find("frame", HTMLElement).append(
        make("div", { class: `ruler ${kind}`, "aria-hidden": "true" }, ...numbers),
      );
    }
    this.#cells.forEach((element, cell) => {
      element.onfocus = element.onpointerdown = () => {
        this.select(cell);
      };
      element.onclick = onPress;
    });
  }

  get selected(): number {
    return this.#selected;
  }

  select(cell: number): void {
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#selected = cell;
    this.#paint();
    if (hadFocus) this.focus();
  }

  /** Over an edge, it comes back on the other side. */
  move(down: number, across: number): void {
    const [row, column] = [
      Math.floor(this.#selected / 9) + down + 9,
      (this.#selected % 9) + across + 9,
    ];
    this.select((row % 9) * 9 + (column % 9));
    this.focus();
  }

  focus(): void {
    this.#cells[this.#selected]?.focus({ preventScroll: true });
  }

  show(face: Face): void {
    this.#face = face;
    this.#paint();
  }

  /** Lays one of the engine's bare pictures over the cells, or takes it away. */
  cover(svg?: string): void {
    this.#overlay.replaceChildren(...(svg ? [parseSvg(svg)] : []));
  }

  #paint(): void {
    const { givens, entries = BLANK, marks = BLANK, clashes = [], isSolved = false } = this.#face;
    const digitIn = (cell: number): number => [givens[cell], entries[cell]].find(Boolean) ?? 0;
    const chosen = digitIn(this.#selected);
    this.#grid.classList.toggle("solved", isSolved);
    this.#cells.forEach((element, cell) => {
      const digit = digitIn(cell);
      const marked = digit ? [] : digitsIn(marks[cell] ?? 0);
      const states = {
        given: Boolean(givens[cell]),
        marked: marked.length > 0,
        peer: this.#peers[this.#selected]?.includes(cell),
        twin: digit > 0 && digit === chosen,
        clash: clashes.includes(cell),
      };
      const words = [
        `Row ${Math.floor(cell / 9) + 1}, column ${(cell % 9) + 1}`,
        digit ? String(digit) : "empty",
        states.given && "given",
        states.marked && `marks ${marked.join(" ")}`,
        states.clash && "clashes",
      ];
      element.className = [
        "cell",
        ...Object.entries(states).flatMap(([name, holds]) => (holds ? name : [])),
      ].join(" ");
      element.tabIndex = cell === this.#selected ? 0 : -1;
      element.setAttribute("aria-selected", String(cell === this.#selected));
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      this.#fill(element, digit, marked, chosen);
    });
  }

  /** A node that is replaced under a finger would get no click, so the old ones stay where they can. */
  #fill(element: HTMLElement, digit: number, marked: number[], chosen: number): void {
    const content = `${digit}:${marked.join("")}`;
    if (element.dataset.content !== content) {
      element.dataset.content = content;
      const marks = DIGITS.map((mark) => make("span", {}, marked.includes(mark) ? `${mark} ` : ""));
      element.replaceChildren(...(marked.length > 0 ? marks : [digit ? String(digit) : ""]));
    }
    [...element.children].forEach((mark, index) =>
      mark.classList.toggle("twin", index + 1 === chosen),
    );
  }
}
