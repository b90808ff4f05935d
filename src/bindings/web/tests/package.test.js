// The package as `npm pack` gives it, against the oracle and the command.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env, execPath } from "node:process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import { build } from "vite";

import { launch, root, serve } from "./browser.js";

const app = mkdtempSync(join(tmpdir(), "ninefold-"));
after(() => rmSync(app, { recursive: true }));
const run = (program, words, input) =>
  execFileSync(program, words, {
    cwd: app,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: "pipe",
  }).trimEnd();
const command = (words, boards = []) =>
  run(join(root, "ninefold"), words.split(" "), boards.join("\n")).split("\n");

writeFileSync(join(app, "package.json"), '{ "type": "module" }');
run("npm", [
  "install",
  "--offline",
  "--no-audit",
  run("npm", ["pack", "--silent", join(root, "target/npm")]),
]);
writeFileSync(join(app, "exports.js"), 'export * from "ninefold";');
const { load, Undecided } = await import(pathToFileURL(join(app, "exports.js")));
const engine = await load();

const puzzles = engine.generate({ count: 1500, seed: 1 });
const [puzzle] = puzzles;

/** Seeded, and good enough to choose cells. */
let state = 9;
const below = (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
const put = (board, index, character) => board.slice(0, index) + character + board.slice(index + 1);

run("cc", ["-O2", "-o", "oracle", join(root, "tests/c/reference.c")]);

function oracle(boards, limit) {
  const mask = (digits) =>
    [...digits].reduce((mask, digit) => (digit === "." ? mask : mask | (1 << (digit - 1))), 0);
  const masks = (board) =>
    board.length === 81
      ? [...board].map((digit) => mask(digit) || 0x1ff)
      : board.match(/.{9}/g).map(mask);
  const lines = boards.map((board) => `${limit} ${masks(board).join(" ")}\n`);
  return run("./oracle", [], lines.join(""))
    .split("\n")
    .map((line) => line.split(" "));
}

function agrees(boards) {
  const verdicts = oracle(boards, 2).map(([count, digits]) => ({
    status: Number(count),
    solution: count === "1" ? digits : null,
  }));
  assert.deepEqual(engine.solveAll(boards), verdicts);
  assert.deepEqual(
    boards.map((board) => engine.solve(board)),
    verdicts,
  );
  assert.deepEqual(
    boards.map((board) => engine.count(board, 300)),
    oracle(boards, 300).map(([count]) => Number(count)),
  );
  return new Set(verdicts.map(({ status }) => status));
}

test("simd128 agrees with the oracle on givens", () => {
  assert.equal(engine.backend, "simd128");
  const changed = (board) => put(board, below(81), below(3) ? "." : String(1 + below(9)));
  assert.equal(agrees(puzzles.map((board) => changed(changed(board)))).size, 3);
});

test("and on pencilmarks", () => {
  const marks = puzzles.slice(0, 300).map((board) => {
    let marks = engine.survey(put(board, board.search(/\d/), ".")).candidates;
    for (let lost = below(12); lost > 0; lost--) marks = put(marks, below(729), ".");
    return marks;
  });
  assert.equal(agrees(marks).size, 3);
});

test("and on full grids with any wrong digit, or any two exchanged", () => {
  const full = engine.solve(puzzle).solution;
  const spoilt = [...full].flatMap((_, cell) =>
    [..."123456789"].map((digit) => put(full, cell, digit)),
  );
  const exchanged = [...full].flatMap((a, i) =>
    [...full.slice(0, i)].map((b, j) => put(put(full, i, b), j, a)),
  );
  assert.equal(agrees([...spoilt, ...exchanged, "9".repeat(81)]).size, 2);
});

test("traps get their verdicts", () => {
  const traps = readFileSync(join(root, "tests/data/traps.txt"), "utf8").match(/^[^#].{82}/gm);
  const [boards, statuses] = [
    traps.map((trap) => trap.slice(0, 81)),
    traps.map((trap) => Number(trap[82])),
  ];
  assert.deepEqual(
    engine.solveAll(boards).map(({ status }) => status),
    statuses,
  );
  assert.deepEqual(
    boards.map((board) => engine.solve(board).status),
    statuses,
  );
});

test("generate gives the command's puzzles", () => {
  assert.deepEqual(puzzles, command("generate -n 1500 --seed 1 -f line"));
  const orders = [
    [{ grade: "easy", skip: 5 }, "--grade easy --skip 5"],
    [{ grade: "expert", symmetry: "half-turn" }, "--grade expert --symmetry half-turn"],
    [{ clues: [28, 30], rating: 2.3 }, "--clues 28-30 --rating 2.3"],
    [{ rating: [7.1, Infinity] }, "--rating 7.1-"],
  ];
  const seed = 2n ** 64n - 1n;
  for (const [order, flags] of orders) {
    assert.deepEqual(
      engine.generate({ count: 20, seed, ...order }),
      command(`generate -n 20 --seed ${seed} -f line ${flags}`),
    );
  }
  assert.notDeepEqual(engine.generate(), engine.generate());
});

test("canon, rate, explain, hint and pictures are the command's", () => {
  assert.deepEqual(
    puzzles.map((board) => engine.canon(board)),
    command("canon", puzzles),
  );
  const printed = ({ rating, grade, technique }) =>
    `${rating === Infinity ? "9.0+" : rating.toFixed(1)} ${grade} ${technique}`;
  const hard = readFileSync(join(root, "tests/data/deep.txt"), "utf8").match(/^[\d.]{81}/m)[0];
  const all = [hard, ...puzzles];
  assert.deepEqual(
    all.map((board) => `${board} ${printed(engine.rate(board))}`),
    command("rate", all),
  );
  assert.deepEqual(
    [`${hard} ${printed(engine.rate(hard, { deep: true }))}`],
    command("rate --deep", [hard]),
  );
  const some = puzzles.slice(0, 40);
  assert.deepEqual(
    some.map((board) => engine.explain(board)),
    command("explain --states -f json", some).map((line) => JSON.parse(line).steps),
  );
  assert.deepEqual(
    some.map((board) => engine.hint(board).text),
    command("hint -f json", some).map((line) => JSON.parse(line).text),
  );
  assert.equal(
    engine.hint(puzzle, { pictures: true }).picture,
    command("hint -f svg", [puzzle]).join("\n") + "\n",
  );
  assert.equal(
    engine.picture(puzzle, { solution: true, size: 300 }),
    command("solve -f svg --size 300", [puzzle]).join("\n") + "\n",
  );
  assert.match(engine.picture(puzzle, { caption: "<b>" }), />&lt;b&gt;</);
});

test("marks are notes unless they are called candidates", () => {
  const [givens] = engine.generate({ seed: 7, technique: "x-wing" });
  assert.ok(engine.explain(givens).some(({ technique }) => technique === "x-wing"));
  const first = givens.indexOf(".");
  const lacking = "123456789".replace(engine.solve(givens).solution[first], ".");
  const game = { givens, marks: (".".repeat(9 * first) + lacking).padEnd(729, ".") };
  const { mistakes, pointers, text } = engine.hint(game, { level: "where" });
  assert.deepEqual(
    [mistakes, text, pointers[0].technique],
    [[], `Look at ${pointers[0].units[0]}.`, null],
  );
  assert.equal(engine.hint(game, { level: "where", marks: "candidates" }).mistakes[0].digit, 0);
  assert.equal(engine.hint({ ...game, markStyle: "candidates" }).mistakes[0].kind, "struck-out");
});

test("read takes what the command does", () => {
  const table = `id;quiz\n${puzzles.map((board, id) => `${id};${board}`).join("\r\n")}`;
  assert.deepEqual(engine.read(gzipSync(table)), puzzles);
  const marked = (encoding) => Buffer.from(`\ufeff${table}`, encoding);
  for (const file of [marked("utf8"), marked("utf16le"), marked("utf16le").swap16()])
    assert.deepEqual(engine.read(file), puzzles);
  assert.deepEqual(
    engine.solve(command("convert -f pretty", [puzzle]).join("\n")),
    engine.solve(puzzle),
  );
});

/** f-puzzles' JSON: made by the command, or the lines of the file that `VARIANTS` names. */
const documents = env.VARIANTS
  ? readFileSync(env.VARIANTS, "utf8").trimEnd().split("\n")
  : ["killer,diagonal", "jigsaw,arrow", "kropki,xv", "sandwich,renban"].flatMap((kinds) =>
      command(`generate -n 3 --seed 1 --variant ${kinds} -f fpuzzles`),
    );

test("variants are solved, counted, graded and explained as by the command", () => {
  const made = ["6x6,killer", "thermo", "12x12"].flatMap((variant) => {
    const own = engine.generate({ seed: 7, variant, grade: "easy:2,medium:1" });
    const format = variant === "12x12" ? "line" : "link";
    const flags = `--seed 7 --variant ${variant} --grade easy:2,medium:1 -f ${format}`;
    assert.deepEqual(own, command(`generate ${flags}`));
    return own;
  });
  const rows = (words, boards) =>
    command(`${words} -f json`, boards).map((line) => JSON.parse(line));
  const all = [...made, ...documents];
  assert.deepEqual(
    engine.solveAll([...made, ...documents.map((line) => JSON.parse(line))]),
    rows("solve", all).map(({ status, solution }) => ({ status, solution })),
  );
  assert.deepEqual(
    all.map((board) => engine.count(board, 50)),
    rows("count --limit 50", all).map(({ count }) => count),
  );
  assert.deepEqual(
    made.map((board) => [engine.rate(board).grade, engine.explain(board)]),
    rows("explain --states", made).map(({ grade, steps }) => [grade, steps]),
  );
  assert.deepEqual(
    made.map((board) => engine.hint(board).text),
    rows("hint", made).map(({ text }) => text),
  );
  assert.deepEqual(engine.read(made.join("\n")), made);
  const titled = { ...JSON.parse(documents[0]), title: "“Quoted”" };
  assert.equal(engine.describe(titled).rules[0].split(",")[0], "“Quoted”");
  const draft = "12.......3......";
  assert.equal(engine.candidates(draft), rows("candidates", [draft])[0].candidates);
  assert.equal(engine.solve(draft, { variant: "diagonal" }).solution, "1234341243212143");
});

test("a variant's game shows what breaks its rules", () => {
  const [givens] = engine.generate({ seed: 7, variant: "6x6,killer" });
  const { solution } = engine.solve(givens);
  const { size, rules, peers } = engine.describe(givens);
  assert.deepEqual([size, rules.length, peers.length], [6, 2, 36]);
  assert.ok(
    engine.survey({ givens, entries: solution }).solved && engine.check(givens, solution).solved,
  );
  const cage = engine
    .survey(givens)
    .cages.find(({ cells, sets }) => cells.length === 2 && sets.length < 3);
  const [row, column] = cage.cells[0].match(/\d/g);
  const stray = [1, 2, 3, 4, 5, 6].find((digit) => !cage.sets.flat().includes(digit));
  const entries = put(".".repeat(36), 6 * (row - 1) + (column - 1), stray);
  assert.deepEqual(engine.survey({ givens, entries }).broken, [cage.cells[0]]);
  assert.equal(engine.hint({ givens, entries }).mistakes[0].cell, cage.cells[0]);
  assert.equal(engine.solve(engine.withGivens(givens, entries)).status, 0);
  assert.equal(engine.check(givens, entries).blankAccuracy, 0);
});

test("boards may be arrays, and grades that are asked for together share no solution", () => {
  const cells = [...puzzle].map((cell) => Number(cell) || 0);
  const rows = puzzle.match(/.{9}/g);
  const nested = rows.map((row) => [...row].map((cell) => Number(cell) || null));
  for (const board of [cells, Uint8Array.from(cells), rows, nested])
    assert.deepEqual(engine.solve(board), engine.solve(puzzle));
  assert.equal(engine.count(Array(16).fill(0)), 288);
  for (let seed = 0; seed < 30; seed++) {
    const [easy, hard] = engine.solveAll(engine.generate({ seed, grade: "easy,hard" }));
    assert.notEqual(easy.solution, hard.solution);
  }
});

test("an app with a worker builds with Vite, and runs", async () => {
  const files = {
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    "main.js": `new Worker(new URL("worker.js", import.meta.url), { type: "module" }).onmessage =
      ({ data }) => console.log(data);`,
    "worker.js": `import { load } from "ninefold";
      load().then((engine) => postMessage(engine.solve("${puzzle}").solution));`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(app, name), text);
  await build({ root: app, base: "./", configFile: false, logLevel: "error" });
  const [host, browser] = await Promise.all([serve(join(app, "dist")), launch()]);
  after(() => Promise.all([host.close(), browser.close()]));
  const page = await browser.newPage();
  const [line] = await Promise.all([page.waitForEvent("console"), page.goto(host.url)]);
  assert.equal(line.text(), engine.solve(puzzle).solution);
});

test("bad input throws with the cause, and the engine goes on", () => {
  const cases = [
    [() => engine.solve("123"), /81 cells, found 3/],
    [() => engine.solve(put(puzzle, 80, "\u0131")), /\u0131/],
    [() => engine.solve("\ud800".repeat(81)), /not a board/],
    [() => engine.solve(null), /expected a string, .*found null/],
    [() => engine.solveAll([...puzzles, put(puzzle, 3, "q")]), /board 1500: .*q/],
    [() => engine.solveAll([puzzle, put(puzzle, 3, "é")]), /board 1: .*é/],
    [() => engine.count(puzzle, -1), /limit/],
    [() => engine.generate({ seed: 2n ** 64n }), /seed/],
    [() => engine.generate({ seed: 0.5 }), /seed/],
    [() => engine.generate({ grade: "evil" }), /expected easy.*evil.$/],
    [() => engine.generate({ difficulty: "easy" }), /found difficulty/],
    [() => engine.generate({ clues: 16 }), /17 to 81/],
    [() => engine.explain("11" + ".".repeat(79)), /r1c1 and r1c2 are both 1/],
    [() => engine.hint({ givens: puzzle, entries: "1" }), /^entries: expected 81 cells, found 1$/],
    [() => engine.hint(puzzle, { givens: ".".repeat(81) }), /^givens: .*solution/],
    [() => engine.hint(puzzles[1], { givens: puzzle }), /another digit than in the givens/],
    [() => engine.read(`${puzzle}\n${puzzle.slice(1)}`), /line 2/],
    [() => engine.solve([7, ...Array(35).fill(0)]), /r1c1: .*0 to 6, found 7/],
    [() => engine.solve([[1, 2, 3, 4], [1], [], []]), /4 cells in row 2, found 1/],
    [() => engine.solve({ size: 4, grid: [] }), /`grid`: expected a list of 4 rows/],
    [() => engine.solve(puzzle, { variant: "killer" }), /^variant: only rules for the whole/],
    [() => engine.canon(".".repeat(36)), /6×6 puzzle, where a classic/],
    [() => engine.generate({ variant: "4x4", grade: "expert" }), /too small/],
    [() => engine.generate({ count: 3, grade: "easy:1,hard:1" }), /add up to 2/],
    [() => engine.read(""), /no board/],
  ];
  const solved = engine.solve(puzzle);
  for (const [call, message] of cases) {
    assert.throws(call, { name: "Error", message });
    assert.deepEqual(engine.solve(puzzle), solved);
  }
});

test("a generous time limit changes nothing, and a bad one is refused", () => {
  const calls = [
    (how) => engine.solve(puzzle, how),
    (how) => engine.solveAll([puzzle, ".".repeat(81)], how),
    (how) => engine.count(puzzle, how),
    (how) => engine.rate(puzzle, how),
    (how) => engine.explain(puzzle, how),
    (how) => engine.hint(puzzle, how),
    (how) => engine.generate({ count: 5, seed: 7, grade: "hard", ...how }),
  ];
  for (const call of calls) {
    for (const timeLimit of [3600, Infinity]) assert.deepEqual(call({ timeLimit }), call({}));
    for (const timeLimit of [0, -1, NaN, "1", null])
      assert.throws(() => call({ timeLimit }), /timeLimit: expected a number of seconds above 0/);
  }
  assert.deepEqual([[puzzle].map(engine.solve, engine)], [[puzzle]].map(engine.solveAll, engine));
});

test("work that outlasts the time limit is undecided", (context) => {
  const slow = readFileSync(join(root, "tests/data/slow-hint.txt"), "utf8");
  const finished = (call) => {
    try {
      call();
    } catch (error) {
      assert.ok(error instanceof Undecided, error);
      return error.finished;
    }
    assert.fail("it was decided");
  };
  const timeLimit = 0.05;
  finished(() => engine.hint(slow, { timeLimit }));
  finished(() => engine.count(".".repeat(81), { limit: 2 ** 50, timeLimit }));
  finished(() => engine.generate({ clues: 17, attempts: 2 ** 50, timeLimit }));

  // From here on a second passes at each look at the clock.
  let now = 0;
  context.mock.method(globalThis.performance, "now", () => (now += 1000));
  finished(() => engine.solve(slow, { timeLimit }));
  finished(() => engine.rate(puzzle, { timeLimit }));
  assert.deepEqual(engine.solveAll([slow], { timeLimit }), [
    { status: "undecided", solution: null },
  ]);
  const steps = finished(() => engine.explain(puzzle, { timeLimit: 10 }));
  assert.ok(steps.length > 0);
  assert.deepEqual(steps, engine.explain(puzzle).slice(0, steps.length));
  const order = { count: 50, seed: 7, grade: "hard" };
  const made = finished(() => engine.generate({ ...order, timeLimit: 1000 }));
  assert.ok(made.length > 0);
  assert.deepEqual(made, engine.generate({ ...order, count: made.length }));
});

function typeErrors(file) {
  const tsc = join(import.meta.dirname, "../node_modules/typescript/bin/tsc");
  return run(execPath, [tsc, "--strict", "--noEmit", "--module", "nodenext", file]);
}

test("the types have every kind of rule, with its keys", () => {
  const kinds = engine.kinds().filter(({ shape }) => shape !== "negative");
  const all = JSON.stringify(Object.fromEntries(kinds.map(({ key }) => [key, 0])));
  const clues = kinds
    .filter(({ shape }) => shape !== "switch")
    .map(({ key, keys, value }) => {
      const own = [...keys, ...(value === "none" ? [] : ["value"])];
      const object = JSON.stringify(Object.fromEntries(own.map((name) => [name, 0])));
      return `(${object}) satisfies Keys<"${key}">;`;
    });
  const source = `import type { Clue, Fpuzzles } from "ninefold";
    type Key = Exclude<Clue["kind"], \`no_other_\${string}\`>;
    type Item<T> = T extends (infer Own)[] ? Own : never;
    type Shown = "name" | "sentence" | "look" | "color" | "label";
    type Keys<K extends Key> = Record<Exclude<keyof Item<Fpuzzles[K]>, Shown>, 0>;
    (${all}) satisfies Record<Key, 0>;
    ${clues.join("\n")}`;
  writeFileSync(join(app, "kinds.ts"), source);
  assert.equal(typeErrors("kinds.ts"), "");
});

test("the manual's example passes tsc, and runs in Node, in a bundle and in a browser", async () => {
  const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
  const [example, timed] = manual.match(/(?<=```js\n).*?(?=```)/gs);
  assert.equal(run(execPath, ["--input-type=module"], timed), "undecided");
  for (const name of ["example.js", "typed.ts"]) writeFileSync(join(app, name), example);
  assert.equal(typeErrors("typed.ts"), "");
  const [printed] = run(execPath, ["example.js"]).split("\n");
  assert.match(printed, /^1 \d{81}$/);

  buildSync({
    absWorkingDir: app,
    entryPoints: ["example.js"],
    bundle: true,
    format: "esm",
    outfile: "bundle.js",
  });
  const imports =
    '<script type="importmap">{"imports":{"ninefold":"./node_modules/ninefold/index.js"}}</script>';
  const [host, browser] = await Promise.all([serve(app), launch()]);
  after(() => Promise.all([host.close(), browser.close()]));
  for (const script of ["bundle.js", "example.js"]) {
    writeFileSync(
      join(app, "index.html"),
      `${imports}<link rel="icon" href="data:,"><script type="module" src="${script}"></script>`,
    );
    const page = await browser.newPage();
    const [line] = await Promise.all([page.waitForEvent("console"), page.goto(host.url)]);
    assert.equal(line.text(), printed);
  }
});
