// f-puzzles' JSON. A test compares its rules with the engine's `kinds`.

/** Names such as `R1C1`. */
type Cells = string[];
/** A number may be written as text, and "?" is one that is yet to be chosen. */
type Value = number | string;
type Valued<T> = T & { value?: Value };
type Lists<Keys extends string, Clue> = Partial<Record<Keys, Clue[]>>;
type Area = Record<"cells", Cells>;
type Lines = Record<"lines", Cells[]>;
type Terms = Area & { factors?: number[] };
/** A general rule, with how it is told and shown. */
type General<T> = T & Partial<Record<"name" | "sentence" | "look" | "color" | "label", string>>;

type Switch =
  | ("diagonal+" | "diagonal-" | "antiknight" | "antiking" | "disjointgroups" | "nonconsecutive")
  | ("antitaxicab" | "globalentropy" | "globalmod" | "dutchflatmates");
type Line =
  | ("thermometer" | "slowthermometer" | "palindrome" | "renban" | "nabner" | "betweenline")
  | ("entropicline" | "modularline" | "doublearrow" | "regionsumline" | "zipperline")
  | ("sequenceline" | "slingshot");
type Outside = "sandwichsum" | "xsum" | "skyscraper" | "numberedroom" | "hiddenskyscraper";

type Named = Partial<Record<Switch, boolean>> &
  Lists<"odd" | "even" | "maximum" | "minimum", { cell: string }> &
  Lists<"extraregion" | "equalitycage" | "countingcircles" | "greaterthan", Area> &
  Lists<"columnindexer" | "rowindexer" | "boxindexer", Area> &
  Lists<"killercage" | "lunchbox" | "difference" | "ratio" | "xv", Valued<Area>> &
  Lists<"cellsum" | "rellikcage", Area & { value: Value }> &
  Lists<"quadruple", Area & { values?: Value[] }> &
  Lists<"clone" | "samedigits", Area & { cloneCells: Cells }> &
  Lists<Line, Lines> &
  Lists<"whispers" | "lockout" | "sumline", Valued<Lines>> &
  Lists<"arrow", Area & Lines> &
  Lists<Outside, Valued<{ cell: string }>> &
  Lists<"littlekillersum", Valued<{ cell?: string; direction?: string; cells?: Cells }>>;

export interface Rules extends Named {
  negative?: ("ratio" | "xv")[];
  relation?: General<Partial<Area & Lines> & { formula?: string; table?: number[][] }>[];
  linepattern?: General<Lines & { regex?: string; automaton?: object }>[];
  weightedsum?: General<Valued<Terms> & { equals?: Terms }>[];
  digitcount?: General<
    Area & {
      digits?: number | number[];
      different?: true;
      value?: Value | Value[];
      counter?: string;
    }
  >[];
  anyof?: General<Partial<Area> & { rules: Rules[] }>[];
  allof?: Rules["anyof"];
}

export type RuleKey = Exclude<keyof Rules, "negative">;

interface GridCell {
  value?: Value;
  given?: boolean;
  region?: number | null;
  givenPencilMarks?: number[];
  /** A player's notes, and colours. */
  [key: string]: unknown;
}

/** A puzzle with its rules, its words and its drawings. */
export interface Fpuzzles
  extends Rules, Lists<"line" | "circle" | "rectangle" | "text" | "cage", Record<string, unknown>> {
  /** How many digits it has. */
  size: number;
  shape?: { rows?: number; columns?: number; least?: number; boxes?: string; grids?: Cells };
  grid: GridCell[][];
  title?: string;
  author?: string;
  ruleset?: string;
  solution?: string | Value[] | Value[][];
}
