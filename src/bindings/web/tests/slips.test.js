// Ordinary slips must neither change a player's work nor lose it, and the page must not mislead.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, Visitor } from "./browser.js";
import { blanks, browser, CHROMIUM_ONLY, engine, first, HARDEST, host } from "./setting.js";
import { other, put, puzzle, solution, visiting } from "./setting.js";

const SMALL = { ...PHONE, viewport: { width: 375, height: 553 } };
const [right, wrong] = [solution[first], String((Number(solution[first]) % 9) + 1)];
const played = put(puzzle, first, right);
const typed = (digits) => digits.padEnd(81, "0");

async function doubleTap(visitor, name) {
  await visitor.page.waitForTimeout(450);
  const { x, y, width, height } = await visitor.button(name).boundingBox();
  await visitor.page.mouse.dblclick(x + width / 2, y + height / 2, { delay: 40 });
}

const isInSight = (locator) =>
  locator.evaluate((element) => element.getBoundingClientRect().bottom <= window.innerHeight);

visiting(
  "a double tap does not fall through",
  async (visitor) => {
    await visitor.keys(right, "h");
    await visitor.reads("where to look");
    await doubleTap(visitor, "Close");
    await visitor.sees(played);
    await visitor.keys("h");
    await visitor.press("What to look for");
    await visitor.reads("what to look for");
    await doubleTap(visitor, "Show me");
    await visitor.reads("Hint: the answer");
    await doubleTap(visitor, "Apply");
    const [{ cell, digit }] = engine
      .hint({ givens: puzzle, entries: played })
      .steps.at(-1).placements;
    await visitor.sees(put(played, 9 * cell[1] + Number(cell[3]) - 10, digit));
    const before = await visitor.digits();
    await visitor.press("New");
    await doubleTap(visitor, "Extreme");
    await visitor.reads("Extreme ·");
    await visitor.visit(`#p=${puzzle}&again`);
    await visitor.sees(before);
  },
  PHONE,
);

visiting("buttons stay while a board is rated, and a held key acts once", async (visitor) => {
  await visitor.keys("h");
  await visitor.reads("where to look");
  for (let count = 0; count < 30; count++) await visitor.send({ key: "h", repeat: true });
  await visitor.reads("where to look");
  await visitor.page.evaluate(() => {
    const post = window.Worker.prototype.postMessage;
    window.Worker.prototype.postMessage = function (call) {
      if (call.name !== "rate") post.call(this, call);
    };
  });
  await visitor.paste(`${HARDEST}\n${other}`);
  await visitor.reads("Rating it");
  const labels = await visitor.page.locator("#actions button").allTextContents();
  assert.deepEqual(labels, ["Cancel", "Previous", "Next", "Play"]);
});

visiting("keys work during a hint", async (visitor) => {
  for (const [keys, digits] of [
    [[right], played],
    [["Delete"], puzzle],
    [["Control+z"], played],
    [["ArrowDown", "ArrowUp", "Delete"], puzzle],
  ]) {
    await visitor.keys("h");
    await visitor.reads("where to look");
    const outline = await visitor
      .cell(first)
      .evaluate((cell) => window.getComputedStyle(cell, "::after").zIndex);
    assert.equal(outline, "1", "the cursor lies above the picture");
    await visitor.keys(...keys);
    await visitor.sees(digits);
  }
});

visiting("keyboards of other kinds", async (visitor) => {
  await visitor.send({ key: "End", code: "Numpad1", shiftKey: true });
  await visitor.send({ key: "ArrowDown", code: "Numpad2", modifierNumLock: true });
  await visitor.send({ key: "3", code: "Digit3", shiftKey: true });
  await visitor.hears(first, "empty, marks 1 2 3");
  await visitor.send({ key: "é", code: `Digit${right}` });
  await visitor.sees(played);
  await visitor.send({ key: "я", code: "KeyZ", ctrlKey: true });
  await visitor.sees(puzzle);
  await visitor.send({ key: "р", code: "KeyH" });
  await visitor.reads("where to look");
});

visiting("typing a puzzle in can be corrected, and is never lost", async (visitor) => {
  await visitor.press("Open");
  await visitor.press("Type it in");
  await visitor.press("5");
  await visitor.keys("ArrowRight", "Space", "1", "2", "3");
  await visitor.sees(typed("50123"));
  await visitor.cell(2).click();
  await visitor.keys("7", "Backspace");
  await visitor.sees(typed("50023"));
  await visitor.keys("8");
  await visitor.press("Erase");
  await visitor.keys("9", "Control+z", "6");
  await visitor.sees(typed("50623"));
  await visitor.reload();
  await visitor.sees(typed("50623"));
  await visitor.keys("Escape");
  await visitor.sees(puzzle);
  await visitor.press("Open");
  await visitor.press("Draft");
  await visitor.sees(typed("50623"));
  await visitor.keys("Control+z");
  await visitor.sees(typed("50023"));
});

visiting("a reload keeps undo, the cursor, the mode and the tab's own game", async (visitor) => {
  await visitor.keys(right, "c");
  await visitor.cell(blanks[5]).click();
  const second = await visitor.beside(`#p=${other}`);
  await second.keys("1");
  await visitor.reload();
  await visitor.sees(played);
  await visitor.keys(solution[blanks[5]]);
  await visitor.hears(blanks[5], `empty, centre marks ${solution[blanks[5]]}`);
  await visitor.keys("Control+z", "Control+z", "a", "a");
  await visitor.sees(puzzle);
  await visitor.keys("Control+y");
  await visitor.sees(played);
});

visiting("nothing stale overwrites newer progress", async (visitor) => {
  await visitor.keys(wrong, "h");
  await visitor.reads("is wrong");
  const [second, third] = [await visitor.beside(), await visitor.beside(`#p=${other}`)];
  await third.press("Open");
  await second.keys(right);
  await visitor.reads("changed in another tab");
  await third.press("Hard");
  await third.sees(played);
  const older = put(puzzle, blanks[1], solution[blanks[1]]);
  await visitor.paste(put(puzzle, blanks[1], `+${solution[blanks[1]]}`));
  await visitor.reads("One solution. Hard");
  await visitor.press("Play");
  await visitor.reads("your own progress");
  await visitor.sees(played);
  await visitor.press("Use the file");
  await second.sees(older);
});

visiting("every begun or printed game is listed, and can be deleted", async (visitor) => {
  const [game] = Object.values(await visitor.stored()).map((text) => JSON.parse(text));
  const all = engine.generate({ count: 35, seed: 1 }).map((own) => own.replaceAll(".", "0"));
  await visitor.page.evaluate(
    ([game, all]) => {
      window.print = () => undefined;
      for (const givens of all)
        localStorage.setItem(
          `ninefold:game:${givens}`,
          JSON.stringify({ ...game, givens, puzzle: givens }),
        );
    },
    [game, all],
  );
  for (const grade of ["Easy", "Medium"]) {
    await visitor.press("New");
    await visitor.press(grade);
    await visitor.reads(`${grade} ·`);
    await visitor.press("Share");
    await visitor.press("Print the puzzle");
  }
  await visitor.press("Open");
  assert.equal(await visitor.page.locator(".game svg").count(), 38);
  await visitor.press("Delete");
  assert.equal(Object.keys(await visitor.stored()).length, 37);
  await visitor.page.locator("#games").getByText("Undo").press("Enter");
  assert.equal(Object.keys(await visitor.stored()).length, 38);
});

visiting("marks do not change unseen, and messages do not outlive their cause", async (visitor) => {
  const clashing = puzzle[engine.peers()[first].find((peer) => puzzle[peer] !== "0")];
  await visitor.keys("a", `Shift+Digit${clashing}`);
  await visitor.reads(`${clashing} is already in`);
  assert.equal(await visitor.button("Undo").getAttribute("aria-disabled"), "true");
  await visitor.keys(clashing);
  await visitor.reads("This digit is already");
  await visitor.cell(blanks.at(-1)).click();
  assert.equal(await visitor.page.locator("#message").textContent(), "");
});

visiting(
  "a full board gets a word, on the smallest phone too",
  async (visitor) => {
    await visitor.paste(
      [...puzzle]
        .map((digit, cell) => (digit > 0 || cell === first ? digit : `+${solution[cell]}`))
        .join(""),
    );
    await visitor.reads("One solution. Hard");
    await visitor.press("Play");
    await visitor.keys(wrong);
    await visitor.reads("The board is full, but not right");
    assert.ok(await isInSight(visitor.page.locator("#message")));
    await visitor.keys(right);
    assert.ok(await isInSight(visitor.page.getByRole("dialog", { name: "Solved" })));
  },
  SMALL,
);

visiting("links as they arrive in a chat", async (visitor) => {
  for (const end of [".", ")", "&utm_source=x"]) {
    await visitor.visit(`#p=${other}${end}`);
    await visitor.sees(other);
    await visitor.paste(`(${host.url}#p=${puzzle}${end}`);
    await visitor.sees(puzzle);
  }
  await visitor.visit(`#p=${other.slice(0, 79)}.`);
  await visitor.reads("cut off after 79 of its 81 digits");
});

visiting("a file that is dropped on the paste box is read", async (visitor) => {
  await visitor.press("Open");
  const isLeftToTheBrowser = await visitor.page.locator("#text").evaluate((box, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "puzzle.txt"));
    return box.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, other);
  assert.equal(isLeftToTheBrowser, false);
  await visitor.sees(other);
});

visiting(
  "a print may leave out the entries, and is one page either way up",
  async (visitor) => {
    await visitor.page.evaluate(() => (window.print = () => undefined));
    await visitor.keys(right);
    await visitor.press("Share");
    await visitor.press("Print the puzzle");
    await visitor.page.emulateMedia({ media: "print" });
    assert.equal(await visitor.page.locator(".cell:visible").count(), 81 - blanks.length);
    for (const [format, landscape] of [
      ["A4", false],
      ["A4", true],
      ["A5", true],
      ["Letter", true],
    ]) {
      const margin = { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" };
      const pdf = await visitor.page.pdf({ landscape, format, margin });
      assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
    }
  },
  CHROMIUM_ONLY,
);

test("a failed download is called one", async () => {
  const visitor = await Visitor.arrive(browser, host.url, { serviceWorkers: "block" });
  visitor.page = await visitor.context.newPage();
  await visitor.page.route("**/ninefold.wasm", (route) => route.abort(), { times: 1 });
  await visitor.page.goto(`${host.url}#p=${puzzle}`);
  await visitor.reads("The download failed");
  await visitor.press("Try again");
  await visitor.sees(puzzle);
  await visitor.context.close();
});
