import type { Fpuzzles, RuleKey } from "./fpuzzles.js";

/** 0 for no solution, 1 for one, and 2 for several. */
export type Status = 0 | 1 | 2;
export type Grade = "easy" | "medium" | "hard" | "expert" | "extreme";
export type Symmetry = "none" | "half-turn" | "quarter-turn" | "mirror" | "diagonal";
/** How much of a hint is given away. Below `full`, a mistake never names the right digit. */
export type Level = "where" | "technique" | "full";
/**
 * All the digits that a cell may still have; reminders from which nothing follows; or marks that a
 * hint uses where they hold the right digit, and never calls a mistake.
 */
export type MarkStyle = "candidates" | "notes" | "centre";
/** Such as `r1c1`. */
export type Cell = string;

/** A cell of an array. 0, null and "." are blanks. */
export type Digit = number | string | null;
export type { Fpuzzles };
/** A row and a column, from 0. */
export type Place = [number, number];
/** Any text that the command reads, an array of cells or of rows, or f-puzzles' JSON. */
export type Board = string | ArrayLike<Digit> | readonly ArrayLike<Digit>[] | Fpuzzles;

export interface Ruled {
  /** Rules for the whole board that are added to it, such as `diagonal,anti-knight`. */
  variant?: string;
  /** Reads the givens alone, whatever rules the board's record, document or link states. */
  ignoreRules?: boolean;
  /** Gets each notice. Without it, those that the result has no room for go to `console.warn`. */
  onNotice?: (notice: Notice) => void;
}

/** The puzzle has words or drawings, whose rules are not enforced; or states a wrong solution. */
export interface Notice {
  kind: "unenforced" | "wrong-solution";
  text: string;
}

export interface Noticed {
  /** Only if the puzzle has any. */
  notices?: Notice[];
}

/** A puzzle with a player's work on it. */
export interface Game<B extends Board = string> {
  /** The puzzle, with its rules if it has any. */
  givens: B;
  /** A digit or a blank for each cell. Those in the cells of givens do not count. */
  entries?: B;
  /** A character for each digit of each cell: digit d in place d, or a dot. A cell with none has no marks. */
  marks?: string;
  /** Without it, the marks are notes, unless the puzzle needs them. */
  markStyle?: MarkStyle;
}

export interface Solved extends Noticed {
  status: Status;
  /** A character for each cell, with A to G above 9, if there is exactly one solution. */
  solution: string | null;
}

/** In a list, for a board that outlasted the time limit. */
export interface UndecidedBoard {
  status: "undecided";
  solution: null;
}

export interface Timed {
  /** Seconds for each board or puzzle, after which the call throws `Undecided`. None by default. */
  timeLimit?: number;
}

/** All but the status is null without exactly one solution. */
export interface Rated extends Noticed {
  status: Status;
  /** On the Sudoku Explainer scale. It is Infinity for 9.0+, and null for a variant. */
  rating: number | null;
  grade: Grade | null;
  /** The hardest, such as `x-wing`. */
  technique: string | null;
}

/** Puzzle i depends only on the seed, the options and `skip + i`. */
export interface Order extends Timed {
  /** By default, one for each grade, or what the grades' counts add up to. */
  count?: number;
  /** Below 2⁶⁴. A fresh one by default. */
  seed?: number | bigint;
  skip?: number | bigint;
  /** One, or several whose puzzles share no solution: `easy,hard`, or `easy:40,hard:20`. */
  grade?: Grade | `${Grade}${"," | ":"}${string}`;
  /** A size and kinds of rule, such as `6x6,killer`. With a rule, each puzzle is a link. */
  variant?: string;
  symmetry?: Symmetry;
  /** A number, or the least and the most. */
  clues?: number | readonly [number, number];
  rating?: number | readonly [number, number];
  /** A technique that the puzzle needs, such as `x-wing` or `skyscraper`. */
  technique?: string;
  /** For each puzzle, before it gives up. 100,000 by default. */
  attempts?: number;
}

/** How an SVG picture is drawn. */
export interface Style {
  /** Its width in pixels, 600 by default. */
  size?: number;
  caption?: string;
  /** Only the board: a square with a margin of a hundredth of its side. */
  bare?: boolean;
  /** Marks every cell with the candidates that it has left, in place of the game's own marks. */
  candidates?: boolean;
  /** Marks to draw in place of the game's own, in the form of `Game.marks`. */
  marks?: string;
}

export interface Illustrated {
  /** Whether each step has a picture, and how that is drawn. */
  pictures?: boolean | Style;
}

export interface HintOptions extends Illustrated, Ruled, Timed {
  givens?: Board;
  marks?: MarkStyle;
  level?: Level;
}

/** A digit that a player enters in a cell, or strikes out of its marks. */
export type Move = { enter: Candidate } | { strike: Candidate };

/** What `Order.variant` can name. */
export interface Varieties {
  sizes: number[];
  /** A rule that no board shows has a sketch: 5×5 cells, with `x` in those that cannot be 5. */
  rules: { name: string; title: string; sizes: number[]; sketch: string | null }[];
}

export interface Candidate {
  cell: Cell;
  digit: number;
}

/** A claim in a chain. Its parents are earlier nodes of the same chain. */
export interface ChainNode extends Candidate {
  holds: boolean;
  reason: "assumed" | "rival" | "last-in-cell" | "last-in-unit" | "step";
  unit?: string;
  step?: Deduction;
  parents: number[];
}

/** As in the command's JSON. */
export interface Deduction {
  technique: string;
  /** What players call its chain, such as `skyscraper`. */
  nickname: string | null;
  /** The steps of a variant have null here, and for their pattern. */
  rating: number | null;
  /** Sentences that a player can check, with a line more for each chain. */
  text: string;
  /** One, or none. */
  placements: Candidate[];
  eliminations: Candidate[];
  cells: Cell[];
  digits: number[];
  pattern: Record<string, unknown> | null;
  chains: ChainNode[][];
  links: { from: Candidate; to: Candidate; strong: boolean }[];
}

export interface Step extends Deduction {
  /** The digits before it. */
  board: string;
  /** The pencilmarks before it. */
  candidates: string;
  /** SVG, if pictures were asked for. */
  picture?: string;
}

/** Below the level `full`, a digit that is struck out is given as 0. */
export interface Mistake extends Candidate {
  kind: "wrong-entry" | "struck-out" | "suspect";
}

/** Where to look for a step, and from the level `technique` on, what for. */
export interface Pointer {
  /** Such as `box 3`. */
  units: string[];
  technique: string | null;
  nickname: string | null;
}

/** A game's mistakes, or else the way to its next digit. */
export interface Hint extends Noticed {
  text: string;
  mistakes: Mistake[];
  /** One for each step, at every level. */
  pointers: Pointer[];
  /** Only at the level `full`. The last places the digit. */
  steps: Step[];
  /** SVG, if pictures were asked for. */
  picture?: string;
}

/** Why a board does not have exactly one solution. */
export interface Diagnosis extends Noticed {
  text: string;
  cells: Cell[];
}

/** What can be seen on a board without solving it. */
export interface Survey extends Noticed {
  /** Every two cells that must differ, and hold the same digit. */
  clashes: [Cell, Cell][];
  /** The filled cells of a variant's clues that can no longer hold. */
  broken: Cell[];
  /** Each cage with a sum, and the sets of digits that make it and have those in its cells. */
  cages: { cells: Cell[]; sum: number; sets: number[][] }[];
  /** The filled cells, and elsewhere the marks that none of them rules out, as `Game.marks`. */
  candidates: string;
  solved: boolean;
}

/** What an app needs to lay out a puzzle. */
export interface Description extends Noticed {
  /** How many digits it has. On a square board, that is the length of a side. */
  size: number;
  /** The characters of its digits, such as `123456789` or `012345`. */
  symbols: string;
  /** The row and the column of each cell, from 0. The gaps of a samurai have no cells. */
  places: Place[];
  /** The number of each cell's box or region, if it is in one. */
  regions: (number | null)[];
  /** Whether it is 9×9, with the usual rules and no more. */
  classic: boolean;
  /** Such as "a 6×6 puzzle with killer cages". */
  description: string;
  /** A character for each cell. */
  givens: string;
  /** Its title if it has one, and a sentence for each rule. */
  rules: string[];
  /** Null, unless its setter has added words or drawings, which may hold rules that are not checked. */
  remarks: string | null;
  /** For each cell from 0, those that must differ from it. */
  peers: number[][];
  /** The room in its picture before the first row and column, and after the last, in cells. */
  margins: [number, number];
  /** To SudokuPad. */
  link: string;
}

/** How good a proposed solution is. */
export interface Checked extends Noticed {
  /** Whether it is a solution: any one, if the puzzle has several. */
  solved: boolean;
  /** The share of all cells that are right, and that of the puzzle's blanks. */
  cellAccuracy: number;
  blankAccuracy: number;
  /** The first rule that it breaks. */
  violation: string | null;
  /** If it is given as moves, how many are right before the first wrong one. */
  rightMoves: number | null;
}

/** A board of a file, or the place where one should have been. */
export type FileRecord = Noticed & { line: number; title?: string } & (
    | { puzzle: string; game: Game & Required<Pick<Game, "entries" | "marks">>; error?: undefined }
    | { error: string; puzzle?: undefined; game?: undefined }
  );

/** A clue, or a rule for the whole board. */
export interface Clue {
  kind: RuleKey | "no_other_ratio" | "no_other_xv";
  /** In order: a line's from its bulb, and those of a clue outside from there inwards. */
  cells: Place[];
  /** An arrow's circle, the second of two areas, or the cells that show a general rule. */
  others: Place[];
  /** Where it stands, if that is outside the board. */
  outside: Place | null;
  /** Its number, or else its kind's default. */
  value: number | null;
  /** Those of a quadruple. */
  digits: number[];
  /** What it demands. */
  sentence: string;
  /** Such as "killer cage of 13: r1c4 r1c5". Without cells, it is empty. */
  text: string;
}

/** A given or a clue, with its place in the puzzle's f-puzzles JSON. */
export interface Part {
  /** The key of its list or its switch; `grid` for a given, and `parity` for that key of a cell. */
  key: string;
  /** In that list, from 0; or else the index of its cell. */
  index: number;
  cells: Cell[];
  /** Such as "the cage of 13 at r1c4". */
  text: string;
}

/** What a setter asks of a draft. */
export interface Inspection extends Noticed {
  status: Status;
  /** All that follows, in sentences. */
  text: string;
  /** Without a solution: few parts that cannot hold together, of which none can be left out. */
  conflict: Part[];
  /** Those of them of which any one could be the only mistake. */
  suspects: Part[];
  /** With one solution: the parts that can go, each by itself. A cage would lose only its sum. */
  spare: Part[];
  /** With the option `pictures`: the board with the conflict alone, or with the spare parts tinted. */
  picture?: string;
}

/** What `minimize` keeps besides the solution. The givens must have the symmetry. */
export type Kept = Pick<Order, "symmetry"> & { grade?: Grade };

/** What `complete` is to make. */
export type Completion = Pick<Order, "seed" | "count"> & { grade?: Grade };

/** A draft whose values have been filled in. */
export interface Completed {
  puzzle: Fpuzzles;
  grade: Grade;
  /** The cells that had to become givens. */
  added: Cell[];
}

/** A kind of rule, as an editor needs it. */
export interface RuleKind {
  /** In f-puzzles' JSON. A `negative` one stands in the list of that name. */
  key: string;
  /** Such as "killer cages". */
  name: string;
  /** What it demands. A general rule has none. */
  sentence: string;
  /** How a clue of it is written. */
  shape:
    | "switch"
    | "negative"
    | "cell"
    | "area"
    | "dot"
    | "numeral"
    | "corner"
    | "copy"
    | "line"
    | "arrow"
    | "outside"
    | "diagonal"
    | "general";
  /** Those of a clue, besides `value`. */
  keys: string[];
  /** An `open` one may be left out or be "?", and `complete` fills it in. */
  value: "none" | "open" | "default" | "needed";
}
