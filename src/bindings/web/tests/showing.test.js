// What is drawn is true and can be read, and the controls do what they say.

import assert from "node:assert/strict";

import { PHONE } from "./browser.js";
import { blanks, CHROMIUM_ONLY, engine, first, puzzle, solution, visiting } from "./setting.js";

const made = (variant) => engine.describe(engine.generate({ seed: 7, variant, grade: "easy" })[0]);
const style = (locator, name) =>
  locator.evaluate((element, name) => window.getComputedStyle(element)[name], name);

visiting(
  "the dark theme does not swap black and white dots",
  async (visitor) => {
    const sheet = visitor.page.locator("#sheet");
    assert.match(await style(sheet, "filter"), /invert/);
    await visitor.follow(made("6x6,kropki").link);
    assert.match(await style(sheet, "filter"), /^brightness\(0\.\d+\)$/);
    const example = visitor.page.locator("label", { hasText: /^Kropki$/ }).locator(".thumbnail");
    await visitor.press("New");
    assert.doesNotMatch(await style(example, "filter"), /invert/);
  },
  { colorScheme: "dark" },
);

for (const [variant, least] of [
  ["16x16", 8],
  ["killer", 8],
]) {
  visiting(
    `the marks of a ${variant} never overlap, and a few are large enough to read`,
    async (visitor) => {
      const { link, givens, size } = made(variant);
      await visitor.follow(link);
      const cell = visitor.cell(givens.indexOf("."));
      const check = () =>
        cell.evaluate((cell) => {
          const outer = cell.getBoundingClientRect();
          const boxes = [...cell.querySelectorAll("span")].map((own) =>
            own.getBoundingClientRect(),
          );
          const meets = (a, b) =>
            Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
          const isInside = (a) =>
            a.left >= outer.left && a.right <= outer.right && a.bottom <= outer.bottom;
          return boxes.every((a) => isInside(a) && boxes.every((b) => a === b || !meets(a, b)));
        });
      await visitor.press("Marks");
      for (let digit = 1; digit <= size; digit++) {
        for (const kind of ["notes", "centres"]) {
          await visitor.page.locator(`#kinds [value=${kind}]`).dispatchEvent("click");
          await visitor.page.locator(`#digit-${digit}`).dispatchEvent("click");
          assert.ok(await check(), `with ${digit} ${kind}`);
        }
        if (digit !== 2) continue;
        assert.ok(parseFloat(await style(cell.locator("span").first(), "fontSize")) >= least);
      }
      assert.equal(await cell.locator("span").count(), 2 * size);
    },
    PHONE,
  );
}

visiting("Erase heeds the kind of mark that is chosen", async (visitor) => {
  await visitor.keys("Shift+Digit1", "Control+2", "c", "Delete", "Delete");
  await visitor.hears(first, "empty, marks 1");
  await visitor.keys("2", "x");
  await visitor.press("Erase");
  await visitor.hears(first, "empty, centre marks 2");
});

visiting("Shift with a digit makes a corner mark, whatever the key says", async (visitor) => {
  for (const [index, key] of ["!", "2", "№", "ç", "Dead", ",", "."].entries())
    await visitor.send({ key, code: `Digit${index + 1}`, shiftKey: true });
  await visitor.keys("c", "Shift+Digit8");
  await visitor.hears(first, "empty, marks 1 2 3 4 5 6 7 8");
});

visiting("an 82nd key leaves the last cell alone", async (visitor) => {
  await visitor.press("Open");
  await visitor.press("Type it in");
  await visitor.page.keyboard.type(`${solution}${(solution[80] % 9) + 1} `);
  await visitor.sees(solution);
  await visitor.keys("Backspace", "5");
  await visitor.sees(`${solution.slice(0, 80)}5`);
});

visiting(
  "a printed game keeps its colours and its heading",
  async (visitor) => {
    await visitor.keys("v", "3", "m");
    for (const cell of blanks) {
      await visitor.cell(cell).focus();
      await visitor.keys(solution[cell]);
    }
    await visitor.page.locator("#finish-dialog").waitFor();
    await visitor.page.emulateMedia({ media: "print" });
    assert.equal(await style(visitor.cell(first), "backgroundColor"), "rgb(255, 240, 154)");
    assert.equal(await style(visitor.cell(first), "printColorAdjust"), "exact");
    const heading = `Hard · ${engine.rate(puzzle).rating.toFixed(1)}`;
    assert.deepEqual(await visitor.page.locator("h2:visible").allTextContents(), [heading]);
  },
  CHROMIUM_ONLY,
);

visiting(
  "a long heading is whole on a phone",
  async (visitor) => {
    await visitor.follow(made("6x6,killer,thermo,diagonal").link);
    const isWhole = (own) =>
      own.scrollWidth <= own.clientWidth && document.documentElement.scrollWidth <= 360;
    assert.ok(await visitor.page.locator("#heading").evaluate(isWhole));
  },
  PHONE,
);

visiting("New offers only what has a puzzle", async (visitor) => {
  const { page } = visitor;
  const choice = (name) => page.locator(`#variety [value="${name}"]`);
  const offered = () =>
    page
      .locator("#grades button:enabled:not([value=daily])")
      .evaluateAll((all) => all.map((own) => own.value));
  await visitor.press("New");
  await page.getByText("Other sizes and rules").click();
  await choice("jigsaw").check();
  await choice("disjoint").check();
  await page.getByText("Disjoint groups need boxes").waitFor();
  assert.deepEqual(await offered(), []);
  await choice("jigsaw").uncheck();
  await choice("disjoint").uncheck();
  await choice("anti-king").check();
  await choice("4x4").check();
  assert.ok(await choice("anti-king").isDisabled());
  await page.getByText("too small").waitFor();
  assert.deepEqual(await offered(), ["easy"]);
  await visitor.press("Easy");
  await visitor.reads("Easy · 4×4");
  await visitor.press("New");
  await visitor.press("Daily");
  await visitor.reads("Daily · Medium");
});
