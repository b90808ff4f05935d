// Other sizes and variants, as players and setters meet them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE, root } from "./browser.js";
import { CHROMIUM_ONLY, engine, puzzle, visiting } from "./setting.js";

const made = (variant, seed = 7) => engine.generate({ seed, variant, grade: "easy" })[0];
const fragmentOf = (board) => engine.describe(board).link.replace(/.*app\//, "#");
const givensOf = (board) => engine.describe(board).givens.replaceAll(".", "0");

async function enter(visitor, solution, cells) {
  for (const cell of cells) {
    await visitor.cell(cell).focus();
    await visitor.keys(solution[cell].toLowerCase());
  }
}

async function open(visitor, board) {
  await visitor.page.goto(visitor.url + fragmentOf(board));
  await visitor.sees(givensOf(board));
  await visitor.reads(engine.describe(board).description.replace(/^an? | puzzle/g, ""));
}

for (const kind of ["Killer", "6×6"]) {
  visiting(`${kind} is dealt, and played to the end across a reload`, async (visitor) => {
    const { page } = visitor;
    await visitor.press("New");
    await page.getByText("Other sizes and rules").click();
    const { sizes, rules } = engine.varieties();
    await page
      .locator(".thumbnail svg")
      .nth(sizes.length + rules.length - 1)
      .waitFor();
    await page
      .locator("#variety")
      .getByRole(kind === "Killer" ? "checkbox" : "radio", { name: kind, exact: true })
      .check();
    await visitor.press("Easy");
    await page.locator("#rules li").first().waitFor();
    await visitor.press("Share");
    await page.locator("#share-dialog").waitFor();
    const link = await page.locator("#pad-link").inputValue();
    await visitor.keys("Escape");
    const { solution } = engine.solve(link);
    const blanks = [...givensOf(link)].flatMap((digit, cell) => (digit === "0" ? [cell] : []));
    assert.equal(await page.locator("#pad button:visible").count(), engine.describe(link).size);

    await enter(visitor, solution, blanks.slice(0, 5));
    const digits = await visitor.digits();
    await visitor.reload();
    await visitor.sees(digits);
    for (const label of ["Hint", "What to look for", "Show me"]) await visitor.press(label);
    await page.locator("#overlay svg").waitFor();
    await visitor.press("Close");
    await enter(visitor, solution, blanks.slice(5));
    await page.locator("#finish-dialog").waitFor();
  });
}

visiting("two killers without givens are two games, and the classic one stays", async (visitor) => {
  const [first, second] = [made("6x6,killer"), made("6x6,killer", 8)];
  await visitor.keys("5");
  await open(visitor, first);
  await enter(visitor, engine.solve(first).solution, [0]);
  await visitor.reads("This cage of");
  await open(visitor, second);
  await visitor.hears(0, "empty", 6);
  await visitor.page.goto(visitor.url + fragmentOf(first));
  await visitor.hears(0, engine.solve(first).solution[0], 6);
  const keys = Object.keys(await visitor.stored()).filter((key) => key.includes(":game:"));
  assert.ok([puzzle, first, second].every((own) => keys.includes(`ninefold:game:${own}`)));
});

visiting("a stored variant whose link is damaged does not stop the page", async (visitor) => {
  await open(visitor, made("6x6,killer"));
  await visitor.page.goto(`${visitor.url}icon.svg`);
  await visitor.page.evaluate(() => {
    const [, text] = Object.entries(localStorage).find(([key]) => key.includes("fpuzzles"));
    const game = JSON.parse(text);
    game.puzzle = game.puzzle.slice(0, 99);
    localStorage.clear();
    localStorage.setItem(`ninefold:game:${game.puzzle}`, JSON.stringify(game));
  });
  await visitor.visit();
  await visitor.reads("is damaged");
});

visiting("clashes follow the rules", async (visitor) => {
  const board = made("6x6,anti-knight");
  const [{ peers }, plain, givens] = [
    engine.describe(board),
    engine.describe(".".repeat(36)),
    givensOf(board),
  ];
  const isFar = (cell, peer) => !plain.peers[cell].some((own) => givens[own] === givens[peer]);
  const [cell, peer] = peers
    .flatMap((own, cell) => own.map((peer) => [cell, peer]))
    .find(([cell, peer]) => givens[cell] === "0" && givens[peer] !== "0" && isFar(cell, peer));
  await open(visitor, board);
  await visitor.cell(cell).click();
  await visitor.keys(givens[peer]);
  await visitor.hears(peer, `${givens[peer]}, given, clashes`, 6);
  await visitor.reads("breaks a rule");
});

visiting(
  "a 16×16 has letters, fits a tablet, and is walked to its end",
  async (visitor) => {
    const board = made("16x16");
    await open(visitor, board);
    const cell = board.indexOf(".");
    await visitor.cell(cell).tap();
    await visitor.keys("c");
    await visitor.page.locator("#digit-16").tap();
    assert.equal((await visitor.digits())[cell], "G");
    assert.ok((await visitor.cell(0).boundingBox()).width > 40);
    const tools = await visitor.page.locator("#tools").boundingBox();
    assert.ok(tools.y + tools.height <= 1024);
    await visitor.press("Show every step");
    await visitor.reads("Step 1 of");
    await visitor.page.locator("#steps").selectOption("The solution");
    await visitor.reads("Solved in");
  },
  { ...CHROMIUM_ONLY, ...PHONE, viewport: { width: 768, height: 1024 } },
);

visiting(
  "a setter's draft has a count and true candidates, and its words stay text",
  async (visitor) => {
    const markup = "<img src=x onerror=alert(1)>";
    const grid = [0, 1, 2, 3].map(() => [{}, {}, {}, {}]);
    const draft = {
      size: 4,
      grid,
      title: markup,
      ruleset: markup,
      "diagonal+": true,
      "diagonal-": true,
    };
    await visitor.paste(engine.describe(draft).link);
    await visitor.reads("It has 48 solutions");
    assert.equal(await visitor.page.locator("#rules li", { hasText: markup }).count(), 2);
    await visitor.keys("1", "ArrowRight", "2");
    await visitor.reads("It has 4 solutions");
    await visitor.hears(2, "empty, marks 3 4", 4);
    await visitor.reload();
    await visitor.reads("It has 4 solutions");
    await visitor.cell(9).click();
    await visitor.keys("3");
    await visitor.reads("One solution. ");
    await visitor.press("Candidates");
    await visitor.hears(2, "empty, marks 3", 4);
    await visitor.press("Play");
    await visitor.sees("1200000003000000");
  },
);

visiting("long work on a draft can be stopped", async (visitor) => {
  await visitor.paste(
    engine.describe(".".repeat(256), { variant: "anti-knight,non-consecutive" }).link,
  );
  await visitor.reads("Checking…");
  await visitor.press("Stop");
  await visitor.reads("Stopped");
});

visiting(
  "a notice is shown whatever the verdict, and while the game is played",
  async (visitor) => {
    const { givens, rows } = JSON.parse(readFileSync(`${root}/tests/data/rules.json`, "utf8"));
    const shows = (words) => visitor.page.locator("#rules strong", { hasText: words }).waitFor();
    const textOf = (name) => rows.find((row) => row.name === name).text;
    await visitor.paste(textOf("a wrong stated solution"));
    await visitor.reads("One solution. ");
    await shows("The stated solution is wrong");
    await visitor.paste(textOf("a rule in words, as a key"));
    await shows("was not enforced");
    await visitor.reads("Its hardest step");
    await visitor.cell(givens.indexOf(".")).click();
    await visitor.keys("2");
    await visitor.reads("No solution");
    await shows("was not enforced");
    await visitor.press("Undo");
    await visitor.reads("Its hardest step");
    await visitor.press("Play");
    await visitor.page.locator("#hint").waitFor();
    await shows("was not enforced");
    await visitor.page.goto(visitor.url + fragmentOf(textOf("a wrong stated solution")));
    await visitor.reads("The stated solution is wrong");
  },
);
