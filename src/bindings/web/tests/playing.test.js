// What players expect of the page, and what it teaches.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { PHONE, root } from "./browser.js";
import { blanks, engine, first, host, put, puzzle, solution, visiting } from "./setting.js";

visiting("a drag selects cells for marks and colours", async (visitor) => {
  const start = blanks.find((cell) => cell % 9 < 8 && blanks.includes(cell + 1));
  await visitor.cell(start).hover();
  await visitor.page.mouse.down();
  await visitor.cell(start + 1).hover();
  await visitor.page.mouse.up();
  await visitor.keys("4", "Control+7");
  await visitor.press("Marks");
  await visitor.press("Colour");
  await visitor.press("2");
  for (const cell of [start, start + 1])
    await visitor.hears(cell, "empty, marks 4, centre marks 7, colour 2");
  await visitor.keys("m", "Delete");
  await visitor.hears(start, "empty, colour 2");
});

visiting("the settings, and the digit first", async (visitor) => {
  const wrong = String((Number(solution[first]) % 9) + 1);
  await visitor.set("digit first");
  await visitor.set("Theme", "dark");
  await visitor.set("Check as I go", "solution");
  await visitor.reload();
  const scheme = () => window.getComputedStyle(document.documentElement).colorScheme;
  assert.equal(await visitor.page.evaluate(scheme), "dark");
  await visitor.press(wrong);
  const count = puzzle.split(wrong).length - 1;
  assert.equal(await visitor.page.locator(".cell.twin").count(), count);
  await visitor.cell(first).click();
  await visitor.sees(put(puzzle, first, wrong));
  assert.match(await visitor.cell(first).getAttribute("class"), /clash/);
  assert.equal(await visitor.button(wrong).getAttribute("data-left"), String(8 - count));
  const manifest = await (await fetch(`${host.url}manifest.json`)).json();
  for (const { src } of manifest.icons) assert.ok((await fetch(host.url + src)).ok);
});

visiting("a hint leaves notes alone, and a wrong entry costs no mark", async (visitor) => {
  const peer = engine.peers()[first].find((cell) => blanks.includes(cell));
  await visitor.keys(`Shift+Digit${solution[peer]}`);
  await visitor.cell(peer).click();
  await visitor.keys(solution[peer]);
  await visitor.hears(first, "empty");
  await visitor.keys("Delete", "h");
  await visitor.hears(first, `empty, marks ${solution[peer]}`);
  await visitor.reads(engine.hint(puzzle, { level: "where" }).text);
});

visiting(
  "the walk starts where the player stands, and keeps the words in view",
  async (visitor) => {
    await visitor.keys(solution[first]);
    await visitor.press("Show every step");
    const steps = engine.explain({ givens: puzzle, entries: put(puzzle, first, solution[first]) });
    await visitor.reads(`Step 1 of ${steps.length}`);
    const listed = await visitor.page.locator("#steps option").allTextContents();
    const hardest = listed.findIndex((text) => text.endsWith("★★"));
    assert.equal(steps[hardest].rating, Math.max(...steps.map(({ rating }) => rating)));
    await visitor.page.locator("#steps").selectOption({ index: hardest });
    await visitor.reads(steps[hardest].text);
    assert.ok(
      await visitor.page.evaluate(
        () => document.documentElement.scrollHeight <= window.innerHeight,
      ),
    );
  },
  PHONE,
);

visiting("every technique has a lesson, and can be practised", async (visitor) => {
  await visitor.press("More");
  await visitor.press("Learn a technique");
  const examples = ["techniques", "variant-techniques"].flatMap((page) =>
    readFileSync(join(root, `docs/${page}/puzzles.txt`), "utf8")
      .trim()
      .split("\n"),
  );
  await visitor.button("X-wing").waitFor();
  assert.equal(await visitor.page.locator("#lessons button").count(), examples.length);
  await visitor.press("Skyscraper");
  await visitor.page.locator("#example svg").waitFor();
  assert.match(await visitor.page.locator("#example-words").textContent(), /skyscraper/);
  await visitor.press("Practise");
  await visitor.reads("Skyscraper: find it");
  await visitor.press("Hint");
  await visitor.reads("A solid arrow");
  await visitor.button("Lesson: Skyscraper").waitFor();
  await visitor.press("Apply");
  await visitor.reads("That is it");
});
