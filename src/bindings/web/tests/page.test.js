import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PHONE, serve, Visitor } from "./browser.js";
import {
  blanks,
  browser,
  CHROMIUM_ONLY,
  directory,
  engine,
  first,
  HARDEST,
  host,
} from "./setting.js";
import { other, put, puzzle, solution, visiting } from "./setting.js";

test("the first puzzle needs under 800 KB gzipped", () => {
  const sizes = readdirSync(directory)
    .filter((file) => !/^(fast|editor)-/.test(file))
    .map((file) => gzipSync(readFileSync(join(directory, file))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 800_000);
});

test("a paste waits for the fast module, which has the reader of files", async () => {
  const visitor = await Visitor.arrive(browser, host.url, { serviceWorkers: "block" });
  const asked = new Promise((resolve) => visitor.context.route("**/fast-*.wasm", resolve));
  await visitor.visit(`#p=${puzzle}`);
  await visitor.paste(`puzzle,name\n${other},second`);
  await visitor.reads("Reading");
  await (await asked).continue();
  await visitor.sees(other);
  await visitor.leave();
});

test("the first puzzle does not wait for the fast module, which then does the work", async () => {
  const visitor = await Visitor.arrive(browser, host.url, { serviceWorkers: "block" });
  const asked = new Promise((resolve) => visitor.context.route("**/fast-*.wasm", resolve));
  await visitor.context.addInitScript(() => {
    const [{ compile }, post] = [window.WebAssembly, window.Worker.prototype.postMessage];
    window.modules = [];
    window.WebAssembly.compile = async (bytes) => {
      window.modules.push(await compile(bytes));
      return window.modules.at(-1);
    };
    window.Worker.prototype.postMessage = function (message) {
      this.module ??= window.modules.indexOf(message);
      if (message.name === "hint") window.hinter = this.module;
      post.call(this, message);
    };
  });
  await visitor.visit(`#p=${puzzle}`);
  const hinter = async () => {
    await visitor.keys("h");
    await visitor.reads("where to look");
    await visitor.keys("Escape");
    return visitor.page.evaluate(() => window.hinter);
  };
  assert.equal(await hinter(), 0);
  await (await asked).continue();
  await visitor.page.waitForFunction(() => window.modules.length === 2);
  assert.equal(await hinter(), 1);
  await visitor.context.close();
});

test("it opens on a puzzle, and again with the host gone", async () => {
  const own = await serve(directory);
  const visitor = await Visitor.arrive(browser, own.url);
  await visitor.visit();
  const digits = await visitor.digits();
  assert.equal(engine.rate(digits).grade, "easy");
  await visitor.page.evaluate(() => navigator.serviceWorker.ready);
  own.close();
  const fast = visitor.context.waitForEvent("response", (own) => own.url().includes("/fast-"));
  await visitor.visit();
  await visitor.sees(digits);
  assert.ok((await fast).ok());
  for (const grade of ["Medium", "Hard", "Expert", "Extreme"]) {
    const before = await visitor.digits();
    await visitor.press("New");
    await visitor.press(grade);
    await visitor.reads(`${grade} ·`);
    while ((await visitor.digits()) === before) await visitor.page.waitForTimeout(20);
    assert.equal(engine.rate(await visitor.digits()).grade, grade.toLowerCase());
  }
  assert.equal(
    Object.keys(await visitor.stored()).length,
    1,
    "puzzles that were never played are not kept",
  );
  await visitor.context.close();
});

visiting("a game by keyboard", async (visitor) => {
  const clashing = puzzle[engine.peers()[first].find((peer) => puzzle[peer] !== "0")];
  await visitor.keys("Shift+Digit2", "m", "7", "m");
  await visitor.hears(first, "empty, marks 2 7");
  await visitor.keys(clashing);
  await visitor.hears(first, `${clashing}, clashes`);
  await visitor.keys("Control+z");
  await visitor.hears(first, "empty, marks 2 7");
  await visitor.keys("Control+y", "Delete", "Delete");
  await visitor.hears(first, "empty");
  await visitor.keys("a");
  const candidates = engine
    .survey(puzzle)
    .candidates.slice(9 * first, 9 * first + 9)
    .match(/\d/g);
  await visitor.hears(first, `empty, marks ${candidates.join(" ")}`);
  await visitor.cell(0).click();
  for (let cell = 0; cell < 81; cell++)
    await visitor.keys(solution[cell], "ArrowRight", ...(cell % 9 === 8 ? ["ArrowDown"] : []));
  await visitor.reads("Solved");
});

visiting(
  "a game by touch, which is found again",
  async (visitor) => {
    const tap = (name) => visitor.page.getByRole("button", { name, exact: true }).tap();
    await visitor.cell(blanks[1]).tap();
    await tap("Marks");
    await tap(solution[first]);
    await tap("Marks");
    await visitor.hears(blanks[1], `empty, marks ${solution[first]}`);
    await visitor.cell(first).tap();
    await tap(solution[first]);
    await visitor.hears(blanks[1], "empty");
    const fits = () =>
      document.documentElement.scrollWidth <= 360 &&
      document.querySelector("#tools").getBoundingClientRect().bottom <= 640;
    assert.ok(await visitor.page.evaluate(fits));
    await visitor.visit();
    await visitor.sees(put(puzzle, first, solution[first]));
  },
  { ...PHONE, ...CHROMIUM_ONLY },
);

visiting("hints name mistakes first, and then win the game", async (visitor) => {
  await visitor.keys(String((Number(solution[first]) % 9) + 1));
  await visitor.press("Hint");
  await visitor.reads("is wrong");
  await visitor.press("Correct it");
  await visitor.sees(puzzle);
  await visitor.press("Hint");
  await visitor.reads("Look at");
  assert.equal(await visitor.page.locator("#overlay svg").count(), 1);
  await visitor.press("What to look for");
  await visitor.press("Show me");
  await visitor.reads(engine.hint(puzzle).text);
  await visitor.press("Apply");
  await visitor.keys("a");
  const message = visitor.page.locator("#message");
  for (let tries = 0; tries < 3000 && !(await message.textContent()).includes("Solved"); tries++)
    await visitor.keys("h");
  await visitor.sees(solution);
});

visiting("a walk through the solution leaves the game alone", async (visitor) => {
  const steps = engine.explain({ givens: puzzle });
  await visitor.press("Show every step");
  await visitor.reads(steps[0].text);
  await visitor.keys("ArrowRight", "ArrowRight");
  await visitor.press("Back");
  await visitor.reads(`Step 2 of ${steps.length}`);
  await visitor.reads(steps[1].text);
  await visitor.page.getByRole("slider").fill(String(steps.length + 1));
  await visitor.sees(solution);
  await visitor.keys("Escape");
  await visitor.sees(puzzle);
});

visiting("long work can be cancelled", async (visitor) => {
  await visitor.paste(HARDEST);
  await visitor.reads("One solution. Extreme · 10.");
  await visitor.press("Play");
  // A worker that never answers stands for work that takes long.
  await visitor.page.evaluate(() => {
    const post = window.Worker.prototype.postMessage;
    window.Worker.prototype.postMessage = function (call) {
      if (call.name !== window.stalled) post.call(this, call);
    };
    window.stalled = "hint";
  });
  await visitor.press("Hint");
  await visitor.reads("Looking for a hint");
  await visitor.press("Close");
  await visitor.page.evaluate(() => (window.stalled = "explain"));
  await visitor.press("Show every step");
  await visitor.reads("Working out every step");
  await visitor.press("Close");
  await visitor.press("Hint");
  await visitor.reads("Look at");
});

visiting("a typed puzzle is judged as it grows", async (visitor) => {
  await visitor.press("Open");
  await visitor.press("Type it in");
  await visitor.reads("Type the clues");
  await visitor.page.keyboard.type("5 5");
  await visitor.reads("r1c1 and r1c3 are both 5");
  await visitor.keys("Backspace");
  await visitor.reads("Several solutions");
  await visitor.paste("nothing");
  await visitor.reads("No puzzle was found");
  await visitor.sees("5".padEnd(81, "0"));
  await visitor.cell(0).click();
  await visitor.page.keyboard.type(other);
  await visitor.reads(
    `One solution. Extreme · ${engine.rate(other, { deep: true }).rating.toFixed(1)}`,
  );
  await visitor.press("Play");
  await visitor.visit();
  await visitor.sees(other);
});

visiting("files and pasted text are read, and stay text", async (visitor) => {
  const markup = '<img src="x" onerror="document.title=1">';
  const file = [...gzipSync(`name,quiz\na,${other}\nb,<b>bold</b>\n`)];
  await visitor.page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "set.csv.gz"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, file);
  await visitor.reads("Board 1 of 2");
  await visitor.sees(other);
  await visitor.press("Next");
  await visitor.reads("<b>bold</b>");
  await visitor.press("Cancel");
  await visitor.page.locator("#open").click();
  await visitor.page
    .locator("#file")
    .setInputFiles({ name: markup, mimeType: "text/plain", buffer: gzipSync("nothing") });
  await visitor.reads(`No puzzle was found in ${markup}`);
  await visitor.press("Open");
  await visitor.page.getByRole("textbox").fill(put(puzzle, first, `+${solution[first]}`));
  await visitor.press("Read");
  await visitor.reads("One solution. Hard");
  await visitor.press("Play");
  await visitor.hears(first, solution[first]);
});

visiting("a link and a picture", async (visitor) => {
  await visitor.keys(solution[first]);
  await visitor.press("Share");
  await visitor.page.locator("#link").waitFor();
  assert.equal(await visitor.page.locator("#link").inputValue(), `${host.url}#p=${puzzle}`);
  assert.deepEqual(engine.read(`${host.url}#p=${other}`), [other.replaceAll("0", ".")]);
  const [download] = await Promise.all([
    visitor.page.waitForEvent("download"),
    visitor.press("Save a picture"),
  ]);
  const png = readFileSync(await download.path());
  assert.deepEqual(
    [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.length > 20_000],
    ["PNG", 1200, true],
  );
});

visiting("no link costs a game", async (visitor) => {
  const played = put(puzzle, first, solution[first]);
  await visitor.keys(solution[first]);
  for (const hash of [`#p=${other.slice(1)}`, "#p=%3Cscript%3E%"]) {
    await visitor.visit(hash);
    await visitor.reads("That link is damaged");
    await visitor.sees(played);
  }
  await visitor.visit(`#${"1".repeat(81)}`);
  await visitor.reads("No solution");
  await visitor.visit(`#p=${other}`);
  await visitor.press("Open");
  await visitor.press("Hard");
  await visitor.sees(played);
});

visiting("a game of the first version opens, beside damaged and newer ones", async (visitor) => {
  const text = readFileSync(join(import.meta.dirname, "game-version-1.json"), "utf8");
  const { givens } = JSON.parse(text);
  const newer = JSON.stringify({ version: 99, board: "?" });
  const planted = { [givens]: text, [other]: newer, [solution]: text.slice(0, 99), wrong: text };
  await visitor.page.goto(host.url + "icon.svg");
  await visitor.page.evaluate((planted) => {
    localStorage.clear();
    for (const [key, value] of Object.entries(planted))
      localStorage.setItem(`ninefold:game:${key}`, value);
  }, planted);
  await visitor.visit();
  await visitor.reads(/damaged|newer version/);
  await visitor.hears(0, "1");
  await visitor.hears(1, "empty, marks 3 9");
  await visitor.visit(`#p=${other}`);
  await visitor.keys("ArrowRight", "ArrowRight");
  await visitor.page.getByText("cannot be saved").waitFor();
  const stored = await visitor.stored();
  assert.equal(stored[`ninefold:game:${other}`], newer);
  assert.ok(Object.values(stored).includes(text.slice(0, 99)));
  const [was, { version, progress, auto, level }] = [text, stored[`ninefold:game:${givens}`]].map(
    (own) => JSON.parse(own),
  );
  const { entries, notes, struck } = progress;
  assert.deepEqual(
    [version, level, { entries, notes, struck, auto }],
    [3, was.level, was.progress],
  );
});

visiting("two tabs on one game keep each other's moves", async (visitor) => {
  const earlier = visitor.page;
  visitor.page = undefined;
  await visitor.visit();
  await earlier.keyboard.press(solution[first]);
  await visitor.sees(put(puzzle, first, solution[first]));
});

test("it plays where storage is forbidden", async () => {
  const visitor = await Visitor.arrive(browser, host.url);
  await visitor.context.addInitScript(() =>
    Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") }),
  );
  await visitor.visit(`#p=${puzzle}`);
  await visitor.keys(solution[first]);
  await visitor.hears(first, solution[first]);
  await visitor.leave();
});

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8");
for (const colorScheme of ["light", "dark"]) {
  visiting(
    `axe finds no fault in the ${colorScheme} page`,
    async (visitor) => {
      await visitor.page.evaluate(axe);
      const faults = async () =>
        (await visitor.page.evaluate(() => window.axe.run())).violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html}`,
        );
      assert.deepEqual(await faults(), []);
      await visitor.press("Show every step");
      await visitor.reads("Step 1");
      assert.deepEqual(await faults(), []);
      for (const dialog of ["Lesson", "Open", "More", "New"]) {
        await visitor.press(dialog);
        assert.deepEqual(await faults(), []);
        await visitor.keys("Escape");
      }
      await visitor.press("More");
      await visitor.press("Edit a copy");
      await visitor.page.getByLabel("Add clues").selectOption("relation");
      await visitor.cell(0).focus();
      await visitor.keys("Shift+ArrowRight", "Enter");
      await visitor.page.getByLabel("Formula").waitFor();
      for (const summary of await visitor.page.locator("#editor summary").all())
        await summary.click();
      assert.deepEqual(await faults(), []);
    },
    { ...PHONE, colorScheme },
  );
}
