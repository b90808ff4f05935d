import { IMPORTS, Instance, SLOT, statusOf } from "./instance.js";
import {
  board as operand,
  ifOptions,
  options,
  order,
  position,
  seconds,
  style,
  text,
  textOf,
  utf8,
  whole,
} from "./operands.js";
import type {
  Board,
  Checked,
  Description,
  Diagnosis,
  FileRecord,
  Game,
  Hint,
  Level,
  MarkStyle,
  Order,
  Rated,
  Ruled,
  Solved,
  Step,
  Style,
  Survey,
  Timed,
  UndecidedBoard,
} from "./types.js";
import { Undecided } from "./undecided.js";

export { Undecided };

/** Boards that go to the module at once: its lanes are seldom idle, and they stay in the cache. */
const BATCH = 1024;
/** In a batch, this stands for a board that goes the general way. */
const UNPACKED = "?".repeat(81);
const NONE: Ruled & Timed = {};

/**
 * The engine. It takes boards from 4×4 to 16×16, and the variants. Calls are synchronous, so long
 * ones belong in a worker. Bad input throws an Error with the cause, and does the engine no harm.
 */
export class Engine {
  readonly #instance: Instance;

  private constructor(instance: Instance) {
    this.#instance = instance;
  }

  /** From the bytes of `ninefold.wasm`, or from those compiled. */
  static async from(source: ArrayBuffer | ArrayBufferView | object): Promise<Engine> {
    const module =
      source instanceof WebAssembly.Module
        ? source
        : await WebAssembly.compile(source as BufferSource);
    return new Engine(new Instance(module, await WebAssembly.instantiate(module, IMPORTS)));
  }

  /** The SIMD back end: `simd128`. */
  get backend(): string {
    return this.#instance.call("backend", []) as string;
  }

  /** Solves a board of digits or pencilmarks. */
  solve(board: Board): Solved;
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- the first is what `map` takes
  solve(board: Board, how?: Ruled & Timed): Solved;
  solve(board: Board, how?: Ruled & Timed): Solved {
    const line = textOf(board);
    const { variant, timeLimit } = how ? options(ifOptions(how), "variant", "timeLimit") : NONE;
    const isPlain = line.length === 81 && variant === undefined && seconds(timeLimit) === null;
    const packed = isPlain ? this.#instance.solveOne(line) : undefined;
    return (
      packed ??
      (this.#instance.call("solve", [operand(line, variant), seconds(timeLimit)]) as Solved)
    );
  }

  /** Solves many boards. Classic ones go faster than one by one. */
  solveAll(boards: Iterable<Board>): Solved[];
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- the first is what `map` takes
  solveAll(boards: Iterable<Board>, how: Ruled & { timeLimit?: never }): Solved[];
  /** With a time limit they go one by one, and a slow one has the status `undecided`. */
  solveAll(boards: Iterable<Board>, how: Ruled & Timed): (Solved | UndecidedBoard)[];
  solveAll(boards: Iterable<Board>, how?: Ruled & Timed): (Solved | UndecidedBoard)[] {
    if (typeof boards === "string")
      throw new Error("boards: expected a list; `read` makes one from text");
    const all = [...boards];
    const { variant, timeLimit } = options(ifOptions(how), "variant", "timeLimit");
    if (seconds(timeLimit) !== null || variant !== undefined)
      return all.map((board, row) => this.#solveRow(board, row, how));
    const results: (Solved | UndecidedBoard)[] = [];
    for (let first = 0; first < all.length; first += BATCH) {
      const batch = all.slice(first, first + BATCH);
      const packed = batch.map((board: unknown) =>
        typeof board === "string" && board.length === 81 ? board : UNPACKED,
      );
      const slots = this.#instance.solveMany(packed.join(" ") + " ") ?? "";
      batch.forEach((board, index) => {
        const start = index * SLOT;
        const status = statusOf(slots.charCodeAt(start + 81));
        const solution = status === 1 ? slots.slice(start, start + 81) : null;
        results.push(
          status === undefined ? this.#solveRow(board, first + index) : { status, solution },
        );
      });
    }
    return results;
  }

  #solveRow(board: Board, row: number, how?: Ruled & Timed): Solved | UndecidedBoard {
    try {
      return this.solve(board, how);
    } catch (cause) {
      if (cause instanceof Undecided) return { status: "undecided", solution: null };
      throw new Error(`board ${row}: ${(cause as Error).message}`, { cause });
    }
  }

  /** The number of solutions, or the limit if there are that many or more. */
  count(board: Board, limit: number | ({ limit?: number } & Ruled & Timed) = {}): number {
    const how =
      typeof limit === "number" ? { limit } : options(limit, "limit", "variant", "timeLimit");
    return this.#instance.call("count", [
      operand(board, how.variant),
      whole(how.limit ?? 1_000_000, "limit", 1),
      seconds(how.timeLimit),
    ]) as number;
  }

  /** The digits that each cell holds in some solution, in the form of `Game.marks`. */
  candidates(board: Board, how: Ruled & Timed = {}): string {
    const { variant, timeLimit } = options(how, "variant", "timeLimit");
    return this.#instance.call("candidates", [
      operand(board, variant),
      seconds(timeLimit),
    ]) as string;
  }

  /** Scores a proposed solution, which may be a model's whole reply. */
  check(board: Board, prediction: Board, how: Ruled & Timed = {}): Checked {
    const { variant, timeLimit } = options(how, "variant", "timeLimit");
    return this.#instance.call("check", [
      operand(board, variant),
      textOf(prediction, "prediction"),
      seconds(timeLimit),
    ]) as Checked;
  }

  /** The minlex form of a classic board, which is equal exactly for equivalent ones. */
  canon(board: Board): string {
    return this.#instance.call("canon", operand(board)) as string;
  }

  /** Why a classic board does not have exactly one solution, or null if it has. */
  diagnose(board: Board): Diagnosis | null {
    return this.#instance.call("diagnose", operand(board)) as Diagnosis | null;
  }

  /** Rates a puzzle by its hardest step. `deep` goes on above 9.0, which can take seconds. */
  rate(board: Board, how: { deep?: boolean } & Ruled & Timed = {}): Rated {
    const { deep = false, variant, timeLimit } = options(how, "deep", "variant", "timeLimit");
    const operands = [operand(board, variant), deep, seconds(timeLimit)];
    const rated = this.#instance.call("rate", operands) as Rated;
    return typeof (rated.rating as unknown) === "string" ? { ...rated, rating: Infinity } : rated;
  }

  /** Makes puzzles: the very ones of `ninefold generate`. */
  generate(wanted: Order = {}): string[] {
    return this.#instance.call("generate", order(wanted)) as string[];
  }

  /** The steps that solve a puzzle. Without `deep` they end early for one that is rated 9.0+. */
  explain(
    board: Board | Game<Board>,
    how: { deep?: boolean; pictures?: boolean | Style } & Ruled & Timed = {},
  ): Step[] {
    const {
      deep = false,
      pictures = false,
      variant,
      timeLimit,
    } = options(how, "deep", "pictures", "variant", "timeLimit");
    return this.#instance.call("explain", [
      position(board, variant),
      deep,
      style(pictures),
      seconds(timeLimit),
    ]) as Step[];
  }

  /** Names a game's mistakes, or else shows the way to its next digit. */
  hint(
    board: Board | Game<Board>,
    how: { givens?: Board; marks?: MarkStyle; level?: Level; pictures?: boolean | Style } & Ruled &
      Timed = {},
  ): Hint {
    const {
      givens = null,
      marks = null,
      level = "full",
      pictures = false,
      variant,
      timeLimit,
    } = options(how, "givens", "marks", "level", "pictures", "variant", "timeLimit");
    return this.#instance.call("hint", [
      position(board, variant),
      givens === null ? null : operand(givens, variant, "givens"),
      marks,
      level,
      style(pictures),
      seconds(timeLimit),
    ]) as Hint;
  }

  /** A game's clashes and candidates, and whether it is won. */
  survey(board: Board | Game<Board>, how?: Ruled): Survey {
    const { variant } = options(ifOptions(how), "variant");
    return this.#instance.call("survey", position(board, variant)) as Survey;
  }

  /** A puzzle's size, its rules in words, each cell's peers, and its link. */
  describe(board: Board, how: Ruled = {}): Description {
    const { variant } = options(how, "variant");
    return this.#instance.call("describe", operand(board, variant)) as Description;
  }

  /** The puzzle with other givens and the same rules, as text. */
  withGivens(board: Board, givens: Board, how: Ruled = {}): string {
    const { variant } = options(how, "variant");
    return this.#instance.call("edit", [
      operand(board, variant),
      textOf(givens, "givens"),
    ]) as string;
  }

  /** For each cell from 0 to 80, the 20 that share a row, a column or a box with it. */
  peers(): number[][] {
    return this.describe(".".repeat(81)).peers;
  }

  /** A board or a game as SVG. */
  picture(board: Board | Game<Board>, how: Style & Ruled & { solution?: boolean } = {}): string {
    const {
      solution = false,
      variant,
      ...rest
    } = options(how, "solution", "variant", "size", "caption", "bare", "candidates");
    return this.#instance.call("picture", [
      position(board, variant),
      solution,
      style(rest),
    ]) as string;
  }

  /** The boards in a file's text or bytes. It throws for a bad record, and if there is no board. */
  read(file: string | Uint8Array, how: { column?: string } = {}): string[] {
    const boards = this.records(file, how).map((record) => {
      if (record.error !== undefined) throw new Error(`line ${record.line}: ${record.error}`);
      return record.puzzle;
    });
    if (boards.length === 0)
      throw new Error("no board found: expected 81 cells, with 0 or . for a blank");
    return boards;
  }

  /** Each record of a file, good or bad, with a saved game's progress. */
  records(file: string | Uint8Array, how: { column?: string } = {}): FileRecord[] {
    return this.#instance.call(
      "records",
      options(how, "column").column ?? null,
      utf8(file),
    ) as FileRecord[];
  }
}
