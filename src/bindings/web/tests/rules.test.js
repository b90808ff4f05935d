// Every way to state a rule, through every call. None may answer as if the rule were not there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Engine, load } from "../../../../target/npm/index.js";

const table = new URL("../../../../tests/data/rules.json", import.meta.url);
const { givens, solution, rows } = JSON.parse(readFileSync(table, "utf8"));
const engine = await load();

const only = (records) => {
  assert.equal(records.length, 1);
  if (records[0].error) throw new Error(records[0].error);
  return records[0];
};

const QUIET = { onNotice: () => undefined };

/** Each gives something that a rule which forbids the solution must change. */
const CALLS = {
  solve: (board, how) => engine.solve(board, how),
  solveAll: (board, how) => engine.solveAll([givens, board], how)[1],
  count: (board, how) => engine.count(board, how),
  candidates: (board, how) => engine.candidates(board, how),
  check: (board, how) => engine.check(board, solution, how),
  canon: (board, how) => engine.canon(board, how),
  shuffle: (board, how) => engine.shuffle(board, { seed: 1, ...how }),
  objection: (board, how) =>
    engine.objection(board, "naked-single", { enter: { cell: "r1c5", digit: 9 } }, how),
  diagnose: (board, how) => engine.diagnose(board, how),
  rate: (board, how) => engine.rate(board, how),
  explain: (board, how) => engine.explain(board, how),
  inspect: (board, how) => engine.inspect(board, how),
  complete: (board, how) => engine.complete(board, { seed: 1, ...how }),
  minimize: (board, how) => engine.minimize(board, how),
  toFpuzzles: (board, how) => engine.toFpuzzles(board, how),
  toText: (board, how) => engine.toText(board, how),
  // Regions and given marks are no clues.
  clues: (board, how) => [engine.clues(board, how), engine.candidates(board, { ...how, ...QUIET })],
  hint: (board, how) => engine.hint({ givens: board }, how),
  "hint with givens": (board, how) => engine.hint(givens, { givens: board, ...how }),
  survey: (board, how) => engine.survey({ givens: board, entries: solution }, how),
  describe: (board, how) => engine.describe(board, how),
  withGivens: (board, how) => engine.withGivens(board, givens, how),
  picture: (board, how) => engine.picture(board, { solution: true, ...how }),
  read: (board, how) => engine.read(board, how),
  records: (board, how) => only(engine.records(board, how)),
};

function attempt(call) {
  try {
    return { value: call() };
  } catch (error) {
    assert.doesNotMatch(error.message, /internal error|--ignore-rules/);
    return { error: error.message };
  }
}

/** What a caller learns who passes no `onNotice`. */
function outcomeOf(context, call) {
  const warn = context.mock.method(globalThis.console, "warn", () => undefined);
  const outcome = attempt(call);
  const warnings = warn.mock.calls.map((own) => own.arguments[0]);
  warn.mock.restore();
  return { ...outcome, warnings };
}

test("the table has every call that takes a board", () => {
  const others = ["constructor", "backend", "generate", "varieties", "kinds", "peers"];
  const names = Object.getOwnPropertyNames(Engine.prototype);
  assert.deepEqual(
    names.filter((name) => !Object.hasOwn(CALLS, name)),
    others,
  );
});

for (const { name, outcome, word, text } of rows) {
  for (const [callName, call] of Object.entries(CALLS)) {
    test(`${name} is ${outcome} in ${callName}`, (context) => {
      const plain = { value: call(givens), warnings: [] };
      const found = outcomeOf(context, () => call(text));
      const ignoring = outcomeOf(context, () => call(text, { ignoreRules: true }));
      // A table has its record on the second line.
      for (const { value } of [found, ignoring]) if (value?.line) value.line = 1;
      assert.deepEqual(ignoring, plain);
      if (outcome === "classic") assert.deepEqual(found, plain);
      if (outcome === "refused") assert.ok(found.error?.includes(word), found.error);
      if (outcome === "enforced") assert.notDeepEqual(found, plain);
      if (outcome === "noticed") {
        const notices = found.value?.notices ?? [];
        assert.equal(notices.length + found.warnings.length, 1);
        if (callName === "records") return assert.equal(notices[0].kind, word);
        const kinds = [];
        const heard = outcomeOf(context, () =>
          call(text, { onNotice: ({ kind }) => kinds.push(kind) }),
        );
        assert.deepEqual([kinds, heard.warnings], [[word], []]);
      }
    });
  }

  if (outcome === "refused") continue;
  test(`${name} is kept by what the calls give back`, () => {
    const { puzzle, game } = only(engine.records(text));
    const solved = engine.solve(text);
    assert.equal(solved.status, outcome === "enforced" ? 0 : 1);
    const copies = [puzzle, game.givens, ...engine.read(text, QUIET), engine.describe(text).link];
    for (const copy of copies) assert.deepEqual(engine.solve(copy), solved);
    assert.equal(engine.survey({ ...game, entries: solution }).solved, solved.status === 1);
  });
}

test("a game with any other key is refused", () => {
  assert.ok(engine.survey({ givens, entries: solution }).solved);
  assert.throws(() => engine.survey({ givens, entires: solution }), /game: .* found entires/);
  assert.throws(() => engine.hint({ givens, diagonal: true }), /found diagonal/);
});

test("records keep a game's entries and marks, and a classic puzzle's title", () => {
  for (const size of [6, 9]) {
    const grid = Array.from({ length: size }, () => Array(size).fill({}));
    grid[0].splice(0, 3, { value: 1, given: true }, { value: 2 }, { centerPencilMarks: [3, 4] });
    const { title, game } = only(engine.records(JSON.stringify({ size, grid, title: "Mine" })));
    assert.deepEqual([title, engine.toFpuzzles(game.givens).title], ["Mine", "Mine"]);
    assert.match(game.entries, /^\.2\.+$/);
    assert.match(game.marks.slice(2 * size, 3 * size), /^\.\.34\.+$/);
    assert.equal(game.markStyle, "centre");
    assert.deepEqual(engine.survey(game).clashes, []);
  }
});

test("a clue has its kind, its cells and its value", () => {
  const grid = Array(4).fill(Array(4).fill({}));
  const [clue] = engine.clues({ size: 4, grid, xsum: [{ cell: "R2C0", value: "3" }] });
  const { kind, cells, outside, value } = clue;
  assert.deepEqual(
    [kind, cells.join(" "), outside, value],
    ["xsum", "1,0 1,1 1,2 1,3", [1, -1], 3],
  );
});

test("every variety is generated with its rules", () => {
  const { rules } = engine.varieties();
  assert.ok(rules.length > 15);
  for (const { name, sizes } of rules) {
    const size = sizes.find((own) => own >= 6);
    const [made] = engine.generate({ seed: 1, grade: "easy", variant: `${size}x${size},${name}` });
    assert.equal(engine.solve(made).status, 1, name);
    assert.equal(engine.solve(made, { ignoreRules: true }).notices, undefined);
    const [whole, bare] = [false, true].map((ignoreRules) =>
      engine.describe(made, { ignoreRules }),
    );
    if (name === "samurai") assert.equal(whole.places.length, 369);
    else assert.notDeepEqual(whole, bare, name);
  }
});
