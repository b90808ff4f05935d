// Boards that are no usual square, and rules of a setter's own, in the package and on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { root } from "./browser.js";
import { engine, visiting } from "./setting.js";

const SAMURAI = readFileSync(`${root}/tests/data/samurai.txt`, "utf8");
const ZERO = ".Shape~4x4~0-3.~R1C2_1~R1C3_2~R3C1_1~R4C4_0.Cage~5~R2C1~R2C2.Thermo~R4C1~R4C2";
const STAIRS = {
  size: 4,
  shape: { columns: 2 },
  grid: Array(4).fill([{}, {}]),
  relation: [
    {
      lines: [
        ["R1C1", "R2C1", "R3C1", "R4C1"],
        ["R1C2", "R2C2"],
      ],
      formula: "b == a + 1",
      sentence: "Digits climb a line.",
    },
  ],
  odd: [{ cell: "R4C2" }],
};

const named = (visitor, name) => visitor.page.getByRole("gridcell", { name, exact: true });

test("each call takes them", () => {
  assert.equal(engine.solve(ZERO).solution, "0123320110322310");
  assert.equal(engine.solve(STAIRS).solution, "13243241");
  for (const board of [SAMURAI, ZERO, STAIRS]) {
    const [{ solution }, { givens, places, symbols }] = [
      engine.solve(board),
      engine.describe(board),
    ];
    assert.deepEqual([solution.length, givens.length], [places.length, places.length]);
    assert.equal(engine.candidates(board).replaceAll(".", ""), solution);
    assert.ok(engine.check(board, solution).solved);
    assert.equal(engine.describe(engine.withGivens(board, solution)).givens, solution);
    for (const { cell, digit } of engine.explain(board).flatMap((step) => step.placements)) {
      const index = places.findIndex(([row, column]) => cell === `r${row + 1}c${column + 1}`);
      assert.ok(solution[index] === String(digit) && symbols.includes(digit));
    }
  }
});

visiting("a samurai is pasted, walked across its gaps, helped and kept", async (visitor) => {
  await visitor.paste(SAMURAI);
  await visitor.reads("One solution");
  await visitor.press("Play");
  await visitor.reads("Medium");
  await named(visitor, "Row 1, column 9, empty").click();
  await visitor.keys("ArrowRight", "ArrowRight", "9");
  await visitor.reload();
  await visitor.page.getByRole("gridcell", { name: "Row 1, column 14, 9" }).waitFor();
  assert.equal(await visitor.page.getByRole("gridcell").count(), 369);
  await visitor.keys("Control+z");
  for (const label of ["Hint", "What to look for", "Show me", "Apply"]) await visitor.press(label);
  await visitor.reads("is entered in");
  await visitor.press("Open");
  assert.equal(await visitor.page.locator(".game svg[viewBox='0 0 21 21']").count(), 1);
});

for (const [name, board, words] of [
  ["digits from 0", ZERO, "the digits 0 to 3"],
  ["letters", engine.generate({ seed: 1, variant: "4x4,symbols=harp" })[0], "A, H, P and R"],
  ["a narrow board with a rule of its own", STAIRS, "Digits climb a line."],
]) {
  visiting(`a puzzle with ${name} is played to its end`, async (visitor) => {
    const [{ link, givens, symbols }, { solution }] = [engine.describe(board), engine.solve(board)];
    await visitor.follow(link);
    await visitor.page.locator("#rules", { hasText: words }).waitFor();
    const keys = await visitor.page.locator("#pad button:visible").allTextContents();
    assert.equal(keys.join(""), symbols);
    await visitor.press("Hint");
    for (const label of ["What to look for", "Show me"]) await visitor.press(label);
    await visitor.keys("Escape");
    for (const [cell, digit] of [...solution].entries()) {
      await visitor.cell(cell).focus();
      if (givens[cell] === ".") await visitor.keys(digit);
    }
    await visitor.reads("Solved");
  });
}
