import { find, make, parseSvg } from "./dom.js";
import {
  blank,
  cellAt,
  digitsIn,
  sentence,
  sidesOf,
  symbol,
  upTo,
  type Place,
  type Shape,
} from "./notation.js";
import type { Layout } from "./layout.js";

/** What is on the board. */
export interface Display {
  givens: readonly number[];
  entries?: readonly number[];
  marks?: readonly number[];
  centres?: readonly number[];
  colours?: readonly number[];
  clashes?: readonly number[];
  wrong?: readonly number[];
  /** The digit that is lit everywhere, if it is not that of the cursor's cell. */
  lit?: number;
  isSolved?: boolean;
}

/** The way of a tap or a drag, on the board or around it. */
export interface Stroke {
  places: [Place, ...Place[]];
  /** Where it began, from the middle of its first place: down and across, in cells. */
  offset: Place;
}

export interface Listener {
  /** The selection has changed. */
  moved(): void;
  /** A tap or a drag that began in a cell has ended. */
  pressed(): void;
  /** One that began anywhere on the sheet has ended, and no key was held to gather cells. */
  drawn(stroke: Stroke): void;
}

/** Places in a cell's 3×3 grid for corner marks that must leave its middle row to centre marks. */
const AROUND = [1, 3, 7, 9, 2, 8];
/** No more centre marks fit into that row. */
const MOST_IN_ROW = 5;
/** Marks that have no places of their own stand in the first of these grids that holds them. */
const CROWDS = [
  [2, 2],
  [2, 3],
  [3, 4],
  [4, 5],
  [5, 7],
  [6, 8],
] as const;

/** The grid of cells, with the selection, and a picture that may lie over it. */
export class Board {
  readonly #grid = find("board", HTMLElement);
  readonly #overlay = find("overlay", HTMLElement);
  #cells: HTMLElement[] = [];
  #display: Display = { givens: [] };
  /** The last is the cursor. */
  #selection = [0];
  #isDragging = false;
  #stroke?: Stroke;
  #layout: Layout;

  constructor(
    layout: Layout,
    readonly listener: Listener,
  ) {
    this.#layout = layout;
    this.#build();
    addEventListener("pointermove", (event) => this.#drag(event));
    find("sheet", HTMLElement).onpointerdown = (event) => {
      const { button, isPrimary, shiftKey, ctrlKey, metaKey } = event;
      const [place, offset] = this.#locate(event);
      const isDrawing = button === 0 && isPrimary && !(shiftKey || ctrlKey || metaKey);
      this.#stroke = isDrawing ? { places: [place], offset } : undefined;
    };
    const end = (): unknown => ([this.#isDragging, this.#stroke] = [false, undefined]);
    addEventListener("pointercancel", end);
    addEventListener("pointerup", () => {
      if (this.#isDragging) listener.pressed();
      if (this.#stroke) listener.drawn(this.#stroke);
      end();
    });
  }

  get layout(): Layout {
    return this.#layout;
  }

  set layout(layout: Layout) {
    if (layout === this.#layout) return;
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#layout = layout;
    this.#build();
    if (hadFocus) this.focus();
  }

  get cursor(): number {
    return this.#selection.at(-1) ?? 0;
  }

  get selection(): readonly number[] {
    return this.#selection;
  }

  select(cell: number, adds = false): void {
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#selection = [...this.#selection.filter((other) => adds && other !== cell), cell];
    this.#paint();
    if (hadFocus) this.focus();
    this.listener.moved();
  }

  /** It jumps a gap, and over an edge it comes back on the other side. */
  move(down: number, across: number, adds: boolean): void {
    const [rows, columns] = sidesOf(this.#layout);
    let [[row, column], cell] = [this.#layout.places[this.cursor] ?? [0, 0], -1];
    while (cell < 0) {
      [row, column] = [(row + down + rows) % rows, (column + across + columns) % columns];
      cell = cellAt(row, column, this.#layout);
    }
    this.select(cell, adds);
    this.focus();
  }

  focus(): void {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
  }

  show(display: Display): void {
    this.#display = display;
    this.#paint();
  }

  /** Lays one of the engine's bare pictures over the cells, or takes it away. */
  cover(svg?: string): void {
    this.#overlay.replaceChildren(...(svg ? [parseSvg(svg)] : []));
  }

  labelPad(): void {
    for (const [index, button] of find("pad", HTMLElement).querySelectorAll("button").entries()) {
      button.textContent = button.ariaLabel = symbol(index + 1, this.#layout);
      button.hidden = index >= this.#layout.size;
    }
  }

  /** The cells, the lines, the rules and the keypad. The style sheets get the measures. */
  #build(): void {
    const { size, margins, backdrop, rules, remarks, notices = [], description } = this.#layout;
    const { style, dataset } = document.documentElement;
    const [{ places }, [high, wide]] = [this.#layout, sidesOf(this.#layout)];
    const measures = { size, high, wide, before: margins[0], after: margins[1] };
    for (const [name, value] of Object.entries(measures))
      style.setProperty(`--${name}`, `${value}`);
    // The dark theme swaps black and white, which rules and a setter's drawings may tell apart.
    const shades = remarks !== null || /\b(black|white)\b/.test(description);
    Object.assign(dataset, { size, large: size > 9, caged: description.includes("cages"), shades });
    this.#cells = places.map(([, column], cell) => this.#makeCell(cell, column));
    const row = (number: number): HTMLElement =>
      make(
        "div",
        { role: "row" },
        ...this.#cells.filter((_, at) => places[at]?.[0] === number - 1),
      );
    this.#grid.replaceChildren(...upTo(high).map(row));
    find("backdrop", HTMLElement).replaceChildren(parseSvg(backdrop));
    for (const ruler of document.querySelectorAll(".ruler")) {
      const numbers = upTo(ruler.matches(".rows") ? high : wide);
      ruler.replaceChildren(...numbers.map((number) => make("span", {}, String(number))));
    }
    const setters = remarks ? [`The setter writes: ${remarks}`] : [];
    find("rules", HTMLElement).replaceChildren(
      ...notices.map(({ text }) => make("li", {}, make("strong", {}, sentence(text)))),
      ...[...rules, ...setters].map((line) => make("li", {}, line)),
    );
    this.labelPad();
    this.#selection = [0];
    this.show({ givens: blank(this.#layout) });
  }

  #makeCell(cell: number, column: number): HTMLElement {
    const element = make("div", { role: "gridcell" });
    element.style.gridColumn = String(column + 1);
    element.onfocus = () => {
      if (!this.#selection.includes(cell)) this.select(cell);
    };
    element.onpointerdown = ({ button, shiftKey, ctrlKey, metaKey }) => {
      this.#isDragging = button === 0;
      this.select(cell, shiftKey || ctrlKey || metaKey);
    };
    return element;
  }

  /** The place under a pointer, and how far that is from its middle. */
  #locate({ clientX, clientY }: PointerEvent): [Place, Place] {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const step = width / sidesOf(this.#layout)[1];
    const [y, x] = [(clientY - top) / step, (clientX - left) / step];
    const place = [Math.floor(y), Math.floor(x)] as const;
    return [place, [y - place[0] - 0.5, x - place[1] - 0.5]];
  }

  /** Only the middle of a cell counts, so that a tap may slip and a drag may run diagonally. */
  #drag(event: PointerEvent): void {
    if (!this.#isDragging && !this.#stroke) return;
    const [place, offset] = this.#locate(event);
    if (offset.some((own) => Math.abs(own) >= 0.35)) return;
    if (String(this.#stroke?.places.at(-1)) !== String(place)) this.#stroke?.places.push(place);
    const cell = cellAt(...place, this.#layout);
    if (this.#isDragging && cell >= 0 && cell !== this.cursor) this.select(cell, true);
  }

  #paint(): void {
    const spelt = (digits: number[]): string =>
      digits.map((own) => symbol(own, this.#layout)).join(" ");
    const { givens, entries = [], marks = [], centres = [], colours = [] } = this.#display;
    const { clashes = [], wrong = [], isSolved = false } = this.#display;
    const digitIn = (cell: number): number => [givens[cell], entries[cell]].find(Boolean) ?? 0;
    const lit = this.#display.lit ?? digitIn(this.cursor);
    const peers = this.#selection.length === 1 ? this.#layout.peers[this.cursor] : [];
    this.#grid.classList.toggle("solved", isSolved);
    this.#cells.forEach((element, cell) => {
      const [digit, colour = 0] = [digitIn(cell), colours[cell]];
      const shown = (sets: readonly number[]): number[] => (digit ? [] : digitsIn(sets[cell] ?? 0));
      const [corner, centre] = [shown(marks), shown(centres)];
      const states = {
        given: Boolean(givens[cell]),
        marked: corner.length + centre.length > 0,
        peer: peers?.includes(cell),
        twin: digit > 0 && digit === lit,
        clash: clashes.includes(cell) || wrong.includes(cell),
        [`colour-${colour}`]: colour > 0,
      };
      const [row, column] = this.#layout.places[cell] ?? [0, 0];
      const words = [
        `Row ${row + 1}, column ${column + 1}`,
        digit ? spelt([digit]) : "empty",
        states.given && "given",
        corner.length > 0 && `marks ${spelt(corner)}`,
        centre.length > 0 && `centre marks ${spelt(centre)}`,
        colour > 0 && `colour ${colour}`,
        clashes.includes(cell) ? "clashes" : states.clash && "wrong",
      ];
      element.className = [
        "cell",
        ...Object.entries(states).flatMap(([name, holds]) => (holds ? name : [])),
      ].join(" ");
      element.tabIndex = cell === this.cursor ? 0 : -1;
      element.setAttribute("aria-selected", String(this.#selection.includes(cell)));
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      fill(element, digit, corner, centre, lit, this.#layout);
    });
  }
}

/** Nodes are made again only when they differ, which keeps a move within its frame. */
function fill(
  element: HTMLElement,
  digit: number,
  corner: number[],
  centre: number[],
  lit: number,
  shape: Shape,
): void {
  const content = [digit, corner, centre, [...corner, ...centre].includes(lit) && lit].join(":");
  if (element.dataset.content === content) return;
  element.dataset.content = content;
  const mark = (own: number): HTMLElement =>
    make("span", { class: own === lit ? "twin" : "" }, `${symbol(own, shape)} `);
  const middle = make("div", { class: "centre" }, ...centre.map(mark));
  const isCrowded =
    centre.length > MOST_IN_ROW || (centre.length > 0 && corner.length > AROUND.length);
  if (digit || corner.length + centre.length === 0) {
    element.replaceChildren(symbol(digit, shape));
  } else if (shape.symbols.length > 9 || isCrowded) {
    const holds = ([rows, columns]: readonly [number, number]): boolean =>
      Math.ceil(corner.length / columns) + Math.ceil(centre.length / columns) <= rows;
    const [rows, columns] = CROWDS.find(holds) ?? CROWDS[0];
    const crowd = make("div", { class: "crowd" }, make("div", {}, ...corner.map(mark)), middle);
    crowd.style.setProperty("--rows", `${rows}`);
    crowd.style.setProperty("--columns", `${columns}`);
    element.replaceChildren(crowd);
  } else {
    const places = centre.length > 0 ? AROUND.slice(0, corner.length).sort() : corner;
    const nodes = corner.map((own, index) => {
      const [node, place] = [mark(own), (places[index] ?? own) - 1];
      node.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
      return node;
    });
    element.replaceChildren(...nodes, centre.length > 0 ? middle : "");
  }
}
