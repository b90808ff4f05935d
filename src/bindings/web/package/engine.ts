import {
  freshSeed,
  ifOptions,
  options,
  order,
  position,
  textOf,
  utf8,
  type OrIndex,
} from "./arguments.js";
import { IMPORTS, Instance, SLOT, statusOf } from "./instance.js";
import type * as T from "./types.js";
import type { Board, Ruled, Solved } from "./types.js";

/** Boards that go to the module at once: its lanes are seldom idle, and they stay in the cache. */
const BATCH = 1024;
/** In a batch, this stands for a board that goes the general way. */
const UNPACKED = "?".repeat(81);
const RULED = ["variant", "ignoreRules", "onNotice"] as const;

type Bounded = Ruled & T.Timed;
type Position = Board | T.Game<Board>;
type Reading = { column?: string; boxes?: string } & Pick<Ruled, "ignoreRules">;

const warn = ({ text }: T.Notice): void => console.warn(`ninefold: ${text}`);

/** Whether these options let a board of 81 digits go without JSON. */
function allowPacking(how?: OrIndex<Bounded>): boolean {
  if (typeof how !== "object") return true;
  const { variant, timeLimit = Infinity } = options(ifOptions(how), ...RULED, "timeLimit");
  return variant === undefined && timeLimit === Infinity;
}

/** The work on a board outlasted `timeLimit`. That says nothing about the board. */
export class Undecided extends Error {
  override readonly name = "Undecided";

  /** `finished` has the steps of `explain` so far, or the puzzles of `generate`. */
  constructor(readonly finished: T.Step[] | string[] = []) {
    super("undecided at the time limit");
  }
}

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
    return this.#call({ call: "backend" }) as string;
  }

  /** Solves a board of digits or pencilmarks. */
  solve(board: Board, how?: OrIndex<Bounded>): Solved {
    const line = textOf(board);
    const packed = line.length === 81 && allowPacking(how) && this.#instance.solveOne(line);
    return packed || (this.#ask("solve", { board: line }, ifOptions(how), "timeLimit") as Solved);
  }

  /** Solves many boards. Classic ones go faster than one by one. */
  solveAll(boards: Iterable<Board>, how?: OrIndex<Ruled & { timeLimit?: never }>): Solved[];
  /** With a time limit they go one by one, and a slow one has the status `undecided`. */
  solveAll(boards: Iterable<Board>, how: Bounded): (Solved | T.UndecidedBoard)[];
  solveAll(boards: Iterable<Board>, how?: OrIndex<Bounded>): (Solved | T.UndecidedBoard)[] {
    if (typeof boards === "string")
      throw new Error("boards: expected a list; `read` makes one from text");
    const all = [...boards];
    if (!allowPacking(how)) return all.map((board, row) => this.#solveRow(board, row, how));
    const results: (Solved | T.UndecidedBoard)[] = [];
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
          status === undefined ? this.#solveRow(board, first + index, how) : { status, solution },
        );
      });
    }
    return results;
  }

  #solveRow(board: Board, row: number, how?: OrIndex<Bounded>): Solved | T.UndecidedBoard {
    try {
      return this.solve(board, how);
    } catch (cause) {
      if (cause instanceof Undecided) return { status: "undecided", solution: null };
      throw new Error(`board ${row}: ${(cause as Error).message}`, { cause });
    }
  }

  /** The number of solutions, or the limit if there are that many or more. */
  count(board: Board, limit: number | ({ limit?: number } & Bounded) = {}): number {
    const how = typeof limit === "number" ? { limit } : limit;
    const operands = { board: textOf(board), limit: 1_000_000 };
    return this.#ask("count", operands, how, "limit", "timeLimit") as number;
  }

  /** The digits that each cell holds in some solution, in the form of `Game.marks`. */
  candidates(board: Board, how: Bounded = {}): string {
    return this.#ask("candidates", { board: textOf(board) }, how, "timeLimit") as string;
  }

  /** Scores a proposed solution, which may be a model's whole reply. */
  check(board: Board, prediction: Board, how: Bounded = {}): T.Checked {
    const boards = { board: textOf(board), prediction: textOf(prediction, "prediction") };
    return this.#ask("check", boards, how, "timeLimit") as T.Checked;
  }

  /** The minlex form of a classic board, which is equal exactly for equivalent ones. */
  canon(board: Board, how?: OrIndex<Ruled>): string {
    return this.#ask("canon", { board: textOf(board) }, ifOptions(how)) as string;
  }

  /** An equivalent classic board that looks like another. */
  shuffle(board: Board, how: Pick<T.Order, "seed"> & Ruled = {}): string {
    return this.#ask("shuffle", { board: textOf(board), seed: freshSeed() }, how, "seed") as string;
  }

  /** Why a classic board does not have exactly one solution, or null if it has. */
  diagnose(board: Board, how?: OrIndex<Ruled>): T.Diagnosis | null {
    return this.#ask("diagnose", { board: textOf(board) }, ifOptions(how)) as T.Diagnosis | null;
  }

  /** Rates a puzzle by its hardest step. `deep` goes on above 9.0, which can take seconds. */
  rate(board: Board, how: { deep?: boolean } & Bounded = {}): T.Rated {
    const rated = this.#ask("rate", { board: textOf(board) }, how, "deep", "timeLimit") as T.Rated;
    return typeof (rated.rating as unknown) === "string" ? { ...rated, rating: Infinity } : rated;
  }

  /** Makes puzzles: the very ones of `ninefold generate`. */
  generate(wanted: T.Order = {}): string[] {
    return this.#call({ call: "generate", ...order(wanted) }) as string[];
  }

  /** The sizes and the rules that `generate` takes. */
  varieties(): T.Varieties {
    return this.#call({ call: "varieties" }) as T.Varieties;
  }

  /** Every kind of rule, with how its clues are written. */
  kinds(): T.RuleKind[] {
    return this.#call({ call: "kinds" }) as T.RuleKind[];
  }

  /** A puzzle as f-puzzles' JSON, without the drawings and sentences that its link adds for rules. */
  toFpuzzles(board: Board, how?: OrIndex<Ruled>): T.Fpuzzles {
    const text = this.#ask("toFpuzzles", { board: textOf(board) }, ifOptions(how)) as string;
    return JSON.parse(text) as T.Fpuzzles;
  }

  /** A puzzle's clues, and its rules for the whole board. */
  clues(board: Board, how?: OrIndex<Ruled>): T.Clue[] {
    return this.#ask("clues", { board: textOf(board) }, ifOptions(how)) as T.Clue[];
  }

  /** A puzzle in words, for a reader who cannot see it. */
  toText(board: Board, how?: OrIndex<Ruled>): string {
    return this.#ask("toText", { board: textOf(board) }, ifOptions(how)) as string;
  }

  /** Why a draft has no solution, or which givens and clues a puzzle can spare. */
  inspect(board: Board, how: T.Illustrated & Bounded = {}): T.Inspection {
    const operands = { board: textOf(board) };
    return this.#ask("inspect", operands, how, "pictures", "timeLimit") as T.Inspection;
  }

  /** The puzzle without its spare givens and clues. It gets no harder than `grade`. */
  minimize(board: Board, how: T.Kept & Bounded = {}): string {
    const { symmetry, ...rest } = options(how, ...RULED, "symmetry", "grade", "timeLimit");
    const operands = { board: textOf(board), recipe: { symmetry } };
    return this.#ask("minimize", operands, rest, "grade", "timeLimit") as string;
  }

  /** Fills in the values of a draft's clues, and adds givens if it must, so that it has one solution. */
  complete(board: Board, how: T.Completion & Bounded = {}): T.Completed[] {
    const operands = { board: textOf(board), seed: freshSeed() };
    return this.#ask(
      "complete",
      operands,
      how,
      "seed",
      "count",
      "grade",
      "timeLimit",
    ) as T.Completed[];
  }

  /**
   * The steps that solve a puzzle. Without `deep` they end early for one that is rated 9.0+. With
   * `draft` it may have several solutions, and they end where nothing more follows.
   */
  explain(
    board: Position,
    how: { deep?: boolean; draft?: boolean } & T.Illustrated & Bounded = {},
  ): T.Step[] {
    const known = ["deep", "draft", "pictures", "timeLimit"] as const;
    return this.#ask("explain", position(board), how, ...known) as T.Step[];
  }

  /** Names a game's mistakes, or else shows the way to its next digit. */
  hint(board: Position, how: T.HintOptions = {}): T.Hint {
    const known = ["givens", "marks", "level", "pictures", "timeLimit"] as const;
    return this.#ask("hint", position(board), how, ...known) as T.Hint;
  }

  /** Why a move in a classic game is no use of a technique, such as `x-wing`; or null if it is one. */
  objection(board: Position, technique: string, move: T.Move, how: Ruled = {}): string | null {
    return this.#ask("objection", { ...position(board), technique, move }, how) as string | null;
  }

  /** A game's clashes and candidates, and whether it is won. */
  survey(board: Position, how?: OrIndex<Ruled>): T.Survey {
    return this.#ask("survey", position(board), ifOptions(how)) as T.Survey;
  }

  /** A puzzle's board, its rules in words, each cell's peers, and its link. */
  describe(board: Board, how: Ruled = {}): T.Description {
    return this.#ask("describe", { board: textOf(board) }, how) as T.Description;
  }

  /** The puzzle with other givens and the same rules, as text. */
  withGivens(board: Board, givens: Board, how: Ruled = {}): string {
    const boards = { board: textOf(board), givens: textOf(givens, "givens") };
    return this.#ask("withGivens", boards, how) as string;
  }

  /** For each cell from 0 to 80, the 20 that share a row, a column or a box with it. */
  peers(): number[][] {
    return this.describe(".".repeat(81)).peers;
  }

  /** A board or a game as SVG. */
  picture(board: Position, how: T.Style & Ruled & { solution?: boolean } = {}): string {
    const known = ["solution", "size", "caption", "bare", "candidates", "marks"] as const;
    const { size, caption, bare, candidates, marks, ...rest } = options(how, ...RULED, ...known);
    const pictures = { size, caption, bare, candidates, marks };
    return this.#ask("picture", { ...position(board), pictures }, rest, "solution") as string;
  }

  /** The boards in a file's text or bytes. It throws for a bad record, and if there is no board. */
  read(file: string | Uint8Array, how: Reading & Pick<Ruled, "onNotice"> = {}): string[] {
    const { onNotice = warn, ...rest } = options(how, "column", "boxes", "ignoreRules", "onNotice");
    const boards = this.records(file, rest).map(({ line, error, puzzle, notices = [] }) => {
      if (error !== undefined) throw new Error(`line ${line}: ${error}`);
      for (const { kind, text } of notices) onNotice({ kind, text: `line ${line}: ${text}` });
      return puzzle;
    });
    if (boards.length === 0)
      throw new Error("no board found: expected cells, with 0 or . for a blank");
    return boards;
  }

  /** Each record of a file, good or bad, with a saved game's progress. */
  records(file: string | Uint8Array, how: Reading = {}): T.FileRecord[] {
    const request = { call: "records", ...options(how, "column", "boxes", "ignoreRules") };
    return this.#call(request, utf8(file)) as T.FileRecord[];
  }

  /** A call on a board, which takes the options of `Ruled` and the `known` ones. */
  #ask<O extends Ruled>(
    call: string,
    operands: object,
    how: O,
    ...known: (keyof O & string)[]
  ): unknown {
    const { onNotice, ...rest } = options(how, ...RULED, ...known);
    return this.#call({ call, ...operands, ...rest }, undefined, onNotice);
  }

  /** Notices go into the result if that is an object, and else to the console. */
  #call(request: object, file?: Uint8Array, onNotice?: Ruled["onNotice"]): unknown {
    const { value, error, finished, notices } = this.#instance.call(request, file);
    const holdsNotices = value instanceof Object && !Array.isArray(value);
    if (holdsNotices && notices.length > 0) Object.assign(value, { notices });
    for (const notice of notices) (onNotice ?? (holdsNotices ? undefined : warn))?.(notice);
    if (finished) throw new Undecided(finished);
    // A place in the request, unlike one in a board, has no comma. It would mean nothing to the caller.
    if (error !== undefined) throw new Error(error.replace(/ at line 1 column \d+$/, ""));
    return value;
  }
}
