// Prints the milliseconds and the status of each variant in a file, as the benchmark's
// `--variant-peer` does.

import { readFileSync } from "node:fs";
import { argv, hrtime, stdout } from "node:process";

import { load } from "../../../target/npm/index.js";

const puzzles = readFileSync(argv.at(-1), "utf8").trimEnd().split("\n");
const engine = await load();
// This pass is for the optimising compilers.
engine.solveAll(puzzles);
for (const puzzle of puzzles) {
  const started = hrtime.bigint();
  const { status } = engine.solve(puzzle);
  stdout.write(`${Number(hrtime.bigint() - started) / 1e6} ${status}\n`);
}
