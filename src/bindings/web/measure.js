// One round of the benchmark's part `web`. Each line is a task and its microseconds.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { argv, hrtime, stdout } from "node:process";

import { load } from "../../../target/npm/index.js";

const [path, peerDirectory] = argv.slice(2);
const boards = readFileSync(path, "latin1").trimEnd().split("\n");
const engine = await load();

function measure(task, count, work) {
  // These passes are for the optimising compilers.
  for (let pass = 0; pass < 3; pass++) work();
  const started = hrtime.bigint();
  const result = work();
  stdout.write(`${task}=${Number(hrtime.bigint() - started) / 1000 / count}\n`);
  return result;
}

const solved = measure("solveAll", boards.length, () => engine.solveAll(boards));
const unique = measure("solve", boards.length, () =>
  boards.reduce((sum, board) => sum + (engine.solve(board).status & 1), 0),
);
if (unique !== solved.filter(({ solution }) => solution).length)
  throw new Error("the two calls disagree");

if (peerDirectory) {
  const { SudokuSolver } = createRequire(resolve(peerDirectory, "_"))("@algorithm.ts/sudoku");
  const solver = new SudokuSolver({ childMatrixWidth: 3 });
  const some = boards
    .slice(0, 2000)
    .map((board) => [...board].map((cell) => (Number(cell) || 0) - 1));
  const solve = (puzzle) => {
    const solution = new Array(81).fill(-1);
    solver.solve(puzzle, solution);
    return solution;
  };
  measure("@algorithm.ts/sudoku", some.length, () => some.map(solve)).forEach((cells, index) => {
    const expected = solved[index].solution;
    if (expected && cells.map((cell) => cell + 1).join("") !== expected)
      throw new Error("the peer disagrees");
  });
}
