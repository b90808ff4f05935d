// Hints, the walkthrough and practice, for a player who is right.

import assert from "node:assert/strict";

import { engine, first, puzzle, solution, visiting } from "./setting.js";

const GIVENS = "600140080010000900900028007035090000800030006000070390500260001002000070080017002";
const LATE = "607149083018750904900028007735090008891030706006871395579264831162080479080917002";
const CELLS = [...Array(81).keys()];

const bit = (digit) => 1 << (digit - 1);
const boxOf = (cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3);
const indexOf = (name) => 9 * (name[1] - 1) + (name[3] - 1);
const setsOf = (marks) =>
  CELLS.map((cell) =>
    [...marks.slice(9 * cell, 9 * cell + 9)].reduce((set, d) => (d > 0 ? set | bit(d) : set), 0),
  );
const message = (visitor) => visitor.page.locator("#message").textContent();
const games = async (visitor) =>
  Object.entries(await visitor.stored())
    .filter(([key]) => key.startsWith("ninefold:game:"))
    .map(([, text]) => JSON.parse(text));

/** Stores a game that differs from an untouched one in these ways, and opens it in a new tab. */
async function resume(visitor, givens, progress, more = {}) {
  const model = (await games(visitor)).find((game) => game.puzzle === puzzle);
  const game = {
    ...model,
    puzzle: givens,
    givens,
    progress: { ...model.progress, ...progress },
    ...more,
  };
  await visitor.page.evaluate(
    (game) => localStorage.setItem(`ninefold:game:${game.puzzle}`, JSON.stringify(game)),
    game,
  );
  await visitor.visit(`#p=${givens}&`);
  await visitor.sees([...givens].map((d, cell) => progress.entries?.[cell] || d).join(""));
}

async function practise(visitor, title) {
  await visitor.press("More");
  await visitor.press("Learn a technique");
  await visitor.page.locator("#lessons").getByText(title, { exact: true }).click();
  await visitor.page.locator("#example svg").waitFor();
  await visitor.press("Practise");
  await visitor.reads(`${title}: find it`);
}

for (const layer of ["notes", "centres"]) {
  visiting(`Snyder's marks as ${layer} bring no mistake and no false step`, async (visitor) => {
    const sets = setsOf(engine.survey(LATE).candidates);
    const places = (cell, digit) =>
      CELLS.filter((other) => boxOf(other) === boxOf(cell) && sets[other] & bit(digit)).length;
    const snyder = CELLS.map((cell) =>
      [1, 2, 3, 4, 5, 6, 7, 8, 9]
        .filter((digit) => sets[cell] & bit(digit) && places(cell, digit) === 2)
        .reduce((set, digit) => set | bit(digit), 0),
    );
    const entries = CELLS.map((cell) => (GIVENS[cell] > 0 ? 0 : Number(LATE[cell])));
    await resume(visitor, GIVENS, { entries, [layer]: snyder });
    await visitor.press("Hint");
    await visitor.reads("where to look");
    await visitor.press("What to look for");
    await visitor.reads("Hint: what to look for");
    await visitor.press("Show me");
    await visitor.reads(/the answer|step 1/);
    while (await visitor.button("Next").count()) await visitor.press("Next");
    await visitor.press("Apply");
    await visitor.reads("is entered");
    const [now, right] = [await visitor.digits(), engine.solve(GIVENS).solution];
    assert.ok(now !== LATE && [...now].every((digit, cell) => digit < 1 || digit === right[cell]));
  });
}

visiting("only a struck automatic mark is a mistake", async (visitor) => {
  await visitor.cell(first).click();
  await visitor.keys("a", "x", solution[first], "h");
  await visitor.reads("a mistake first");
  await visitor.keys("Escape", "a", "h");
  await visitor.reads("where to look");
});

visiting("the walkthrough places every digit that is left", async (visitor) => {
  const givens =
    "000073008070908001080520090562000407830706012907000635020015070700802050100490000";
  const right = engine.solve(givens).solution;
  for (const open of [[77], [0, 77, 80]]) {
    const entries = CELLS.map((at) => (givens[at] > 0 || open.includes(at) ? 0 : +right[at]));
    await resume(visitor, givens, { entries });
    await visitor.press("Show every step");
    await visitor.reads(`Step 1 of ${open.length}`);
    await visitor.keys(...open.map(() => "ArrowRight"));
    await visitor.reads("Solved in");
  }
});

visiting("a cage shows its sums, and a hint sees its last cell", async (visitor) => {
  const [link] = engine.generate({ seed: 7, grade: "easy", variant: "killer" });
  const [{ givens }, right] = [engine.describe(link), engine.solve(link).solution];
  const isOpenPair = ({ cells }) =>
    cells.length === 2 && cells.every((name) => givens[indexOf(name)] === ".");
  const { cells, sum, sets } = engine.survey(link).cages.find(isOpenPair);
  await visitor.visit(`#${link.slice(link.indexOf("fpuzzles"))}`).catch(() => undefined);
  await visitor.reads("killer");
  await visitor.cell(indexOf(cells[0])).click();
  await visitor.reads(`This cage of ${sum} can be ${sets[0].join("+")}`);
  await visitor.keys(right[indexOf(cells[0])]);
  await visitor.press("Hint");
  await visitor.reads("where to look");
  await visitor.press("What to look for");
  await visitor.reads(/cage/i);
});

visiting("practice takes any right strike, and says why another is wrong", async (visitor) => {
  const givens =
    "791000000605030017034710000100480009000003501900001608516007083300100700079300152";
  const [step] = engine.explain(givens);
  const [sets, right] = [setsOf(step.candidates), engine.solve(givens).solution];
  const strikes = CELLS.filter((cell) => givens[cell] < 1).flatMap((cell) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9]
      .filter((digit) => sets[cell] & bit(digit))
      .map((digit) => ({ cell: `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`, digit })),
  );
  const isIn = (own) => step.eliminations.some((e) => e.cell === own.cell && e.digit === own.digit);
  const isUse = (strike) => engine.objection(givens, step.technique, { strike }) === null;
  const isTrue = ({ cell, digit }) => Number(right[indexOf(cell)]) !== digit;
  const exercise = { lesson: step.technique, step };
  const struck = sets.map((set) => 511 & ~set);
  await resume(visitor, givens, { struck }, { auto: true, tool: "notes", exercise });
  for (const [{ cell, digit }, words] of [
    [strikes.find((own) => !isTrue(own)), "the puzzle has no solution"],
    [strikes.find((own) => isTrue(own) && !isUse(own)), "does not show that"],
    [strikes.find((own) => isUse(own) && !isIn(own)), "That is it"],
  ]) {
    await visitor.cell(indexOf(cell)).click();
    await visitor.keys(String(digit));
    await visitor.reads(words);
  }
});

visiting("practice survives a reload, deals anew, and keeps an unplayed game", async (visitor) => {
  await visitor.press("New");
  await visitor.page.locator("[value=easy]").click();
  await visitor.reads("Easy");
  const unplayed = await visitor.digits();
  await practise(visitor, "Jellyfish");
  const position = await visitor.digits();
  await visitor.reload();
  await visitor.reads("Jellyfish: find it");
  await visitor.press("Hint");
  await visitor.press("Apply");
  await visitor.reads("That is it");
  await visitor.reload();
  await visitor.press("Another");
  await visitor.reads("Jellyfish: find it");
  assert.notEqual(await visitor.digits(), position);
  const kept = (await games(visitor)).map((game) => game.puzzle);
  assert.deepEqual([kept.includes(unplayed), kept.includes(position)], [true, false]);
});

visiting("a grid is pasted from a mail that quotes a forum", async (visitor) => {
  const rows = GIVENS.match(/.{9}/g).map((row) => `> ${[...row].join(" ")}`);
  await visitor.paste(
    ["On 15/01/2024 10:32, Ann wrote:", "> [code]", ...rows, "> [/code]"].join("\n"),
  );
  await visitor.sees(GIVENS);
  assert.doesNotMatch(await message(visitor), /line|of 2/);
});
