// Nothing that a person has made is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { root } from "./browser.js";
import { engine, first, other, put, puzzle, solution, visiting } from "./setting.js";

const typed = (digits) => digits.padEnd(81, "0");
const grid = [0, 1, 2, 3].map(() => [{}, {}, {}, {}]);
const diagonals = engine.describe({ size: 4, grid, "diagonal+": true, "diagonal-": true }).link;
/** What the page of version 0.1 stored and shared, with a few games and a draft. */
const released = JSON.parse(readFileSync(`${import.meta.dirname}/storage-0.1.json`, "utf8"));

async function type(visitor, digits) {
  await visitor.press("Open");
  await visitor.press("Type it in");
  await visitor.reads("Type the clues");
  await visitor.page.keyboard.type(digits);
}

async function reopen(visitor, words) {
  await visitor.press("Open");
  await visitor.page.locator(".game button", { hasText: words }).click();
}

visiting("each draft is listed beside the games, and can be deleted", async (visitor) => {
  await type(visitor, "123");
  await type(visitor, "45");
  await visitor.paste(diagonals);
  await visitor.reads("48 solutions");
  await visitor.visit();
  await reopen(visitor, "3 givens");
  await visitor.sees(typed("123"));
  await reopen(visitor, "Draft · 4×4");
  await visitor.reads("48 solutions");
  await visitor.press("Open");
  const row = visitor.page.locator(".game", { hasText: "2 givens" });
  await row.getByText("Delete").click();
  assert.equal(Object.keys(await visitor.stored()).length, 3);
  await row.getByText("Undo").press("Enter");
  await row.getByRole("button", { name: "2 givens" }).press("Enter");
  await visitor.sees(typed("45"));
});

visiting("pasted boards and their mends outlast paging and a reload", async (visitor) => {
  await visitor.paste(`${other}\n${puzzle}`);
  await visitor.reads("Board 1 of 2");
  const [, stored] = Object.entries(await visitor.stored()).find(([key]) => key.includes("draft"));
  assert.ok(stored.length < 729, "a board without marks is stored without them");
  const cell = other.indexOf("0");
  await visitor.cell(cell).click();
  await visitor.keys("7");
  await visitor.press("Next");
  await visitor.sees(puzzle);
  await visitor.reload();
  await visitor.reads("Board 2 of 2");
  await visitor.press("Previous");
  await visitor.sees(put(other, cell, "7"));
  await visitor.keys("Control+z");
  await visitor.sees(other);
});

visiting("of a very long list, the mends are stored", async (visitor) => {
  await visitor.paste(`${other}\n`.repeat(600));
  await visitor.reads("Board 1 of 600");
  await visitor.keys("Delete", "7");
  await visitor.press("Next");
  await visitor.reads("Board 2 of 600");
  await visitor.reload();
  await visitor.reads("Board 2 of 2");
  await visitor.press("Previous");
  await visitor.sees(put(other, 0, "7"));
});

visiting("two tabs on one draft keep each other's digits", async (visitor) => {
  await type(visitor, "12");
  const second = await visitor.beside();
  await reopen(second, "Draft");
  await second.sees(typed("12"));
  await second.keys("3");
  await visitor.sees(typed("123"));
  await visitor.keys("4");
  await second.sees(typed("1234"));
});

visiting("a draft with several solutions can be shared", async (visitor) => {
  const shared = async () => {
    await visitor.press("Share");
    await visitor.page.locator("#share-dialog").waitFor();
    const { hash } = new URL(await visitor.page.locator("#link").inputValue());
    await visitor.plant({});
    await visitor.visit(hash);
  };
  await type(visitor, "123");
  await shared();
  await visitor.reads("Several solutions");
  await visitor.sees(typed("123"));
  await visitor.paste(diagonals);
  await visitor.reads("48 solutions");
  await visitor.keys("1", "ArrowRight", "2");
  await shared();
  await visitor.reads("It has 4 solutions");
  await visitor.press("Share");
  await Promise.all([visitor.page.waitForEvent("download"), visitor.press("Save a picture")]);
});

visiting("Restart acts on the draft in view, and leaves the game", async (visitor) => {
  await visitor.keys(solution[first]);
  await type(visitor, "123");
  await visitor.press("More");
  await visitor.press("Restart");
  await visitor.sees(typed(""));
  await visitor.press("Undo");
  await visitor.sees(typed("123"));
  await visitor.press("Clear");
  await visitor.sees(typed(""));
  await visitor.press("Undo");
  await visitor.sees(typed("123"));
  await visitor.press("Cancel");
  await visitor.sees(put(puzzle, first, solution[first]));
});

visiting("two tabs keep each other's settings", async (visitor) => {
  const second = await visitor.beside();
  await visitor.set("Theme", "dark");
  await second.page.locator("[data-theme=dark]").waitFor();
  await second.set("Show the time");
  await visitor.reload();
  await visitor.page.locator("[data-theme=dark][data-timer=false]").waitFor();
});

visiting("a 9×9 link with a rule in prose keeps its title, words and drawing", async (visitor) => {
  const { givens } = JSON.parse(readFileSync(`${root}/tests/data/rules.json`, "utf8"));
  const cell = (digit) => (digit > 0 ? { value: Number(digit), given: true } : {});
  const { link } = engine.describe({
    size: 9,
    grid: givens.match(/.{9}/g).map((row) => Array.from(row, cell)),
    title: "The Orchard",
    ruleset: "The digit in the ring is prime.",
    circle: [{ cells: ["R5C5"], baseC: "#FFFFFF", outlineC: "#123456", width: 0.8, height: 0.8 }],
  });
  await visitor.follow(link);
  for (const step of [() => undefined, () => visitor.reload()]) {
    await step();
    await visitor.page.locator("#rules", { hasText: /Orchard.*ring is prime/s }).waitFor();
    assert.match(await visitor.page.locator("#backdrop").innerHTML(), /#123456/i);
  }
});

visiting("all that version 0.1 stored and shared opens whole", async (visitor) => {
  await visitor.plant(released.localStorage);
  await visitor.page.locator("[data-theme=dark][data-peers=false]").waitFor();
  await reopen(visitor, "Draft");
  await visitor.reads("It has 4 solutions");
  await visitor.page.locator("#rules", { hasText: "Two lines" }).waitFor();
  await visitor.keys("Control+z");
  await visitor.sees("1".padEnd(16, "0"));
  await visitor.keys("Escape");

  const games = Object.entries(released.localStorage).filter(([key]) => key.includes(":game:"));
  for (const [key, text] of games) {
    const was = JSON.parse(text);
    await reopen(visitor, was.level);
    await visitor.sees([...was.givens].map((own, at) => +own || was.progress.entries[at]).join(""));
    const now = JSON.parse((await visitor.stored())[key]);
    assert.ok(now.seconds >= was.seconds);
    const added = { version: 3, paused: false, progress: { ...was.progress, restart: [0] } };
    assert.deepEqual(now, { ...was, ...added, played: now.played, seconds: now.seconds });
  }
  for (const [index, words] of ["Hard", "killer"].entries()) {
    await visitor.page.goto(visitor.url + released.fragments[index]);
    await visitor.reads(words);
  }
  const keys = Object.keys(await visitor.stored());
  assert.equal(keys.length, Object.keys(released.localStorage).length, "nothing is doubled");

  await visitor.press("New");
  await visitor.page
    .getByRole("checkbox", { name: "Killer", exact: true, checked: true })
    .waitFor();
  assert.equal(
    await visitor.page.locator("button[value=easy]").getAttribute("data-best"),
    "Best 0:08",
  );
});
