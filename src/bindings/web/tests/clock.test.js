// The clock is honest. The tests move it by minutes, and allow the machine minutes of its own.

import assert from "node:assert/strict";

import { blanks, engine, first, put, puzzle, solution, visiting } from "./setting.js";

const shows = (visitor, time) => visitor.page.locator("#time", { hasText: time }).waitFor();

/** Moves `performance`, which is time itself, or `Date`, which the owner of a device can set. */
const after = (visitor, minutes, clock = "performance") =>
  visitor.page.evaluate(
    ([minutes, clock]) => {
      const now = window[clock].now.bind(window[clock]);
      window[clock].now = () => now() + 60_000 * minutes;
    },
    [minutes, clock],
  );

/** Waits until the clock runs. */
const starts = (visitor) => shows(visitor, /^(?!0:00)\d/);

async function solve(visitor, cells = blanks) {
  for (const cell of cells) {
    await visitor.cell(cell).focus();
    await visitor.keys(solution[cell]);
  }
  await visitor.page.locator("#finish-dialog").waitFor();
  return visitor.page.locator("#finish-dialog").textContent();
}

visiting("a pause outlasts a reload, and setting the date changes no time", async (visitor) => {
  await starts(visitor);
  await after(visitor, 10);
  await visitor.keys("p");
  await after(visitor, 60);
  await visitor.reload();
  await visitor.button("Resume").waitFor();
  assert.equal(await visitor.page.locator(".cell:visible").count(), 0);
  await visitor.press("Resume");
  await after(visitor, -600, "Date");
  assert.match(await solve(visitor), /\s1\d:\d\d\s+That is your best hard time/);
  await visitor.keys("Escape");
  await visitor.press("New");
  assert.match(await visitor.page.locator("[value=hard]").getAttribute("data-best"), /^Best 1\d:/);
});

visiting("two tabs have one clock and one pause", async (visitor) => {
  await starts(visitor);
  await after(visitor, 20);
  const second = await visitor.beside();
  await shows(second, /^2\d:/);
  await after(second, 20);
  await visitor.keys(solution[first]);
  await shows(visitor, /^4\d:/);
  await shows(second, /^4\d:/);
  await second.keys("p");
  await visitor.press("Resume");
  await second.cell(0).waitFor();
});

visiting("Undo takes back a restart with its time, even after a reload", async (visitor) => {
  await visitor.keys(solution[first]);
  await starts(visitor);
  await after(visitor, 20);
  await visitor.press("More");
  await visitor.press("Restart");
  await visitor.sees(puzzle);
  await visitor.reload();
  await shows(visitor, /^\d:/);
  await visitor.press("Undo");
  await visitor.sees(put(puzzle, first, solution[first]));
  await shows(visitor, /^2\d:/);
});

visiting(
  "no best time comes of a restart, or of a board that came half solved",
  async (visitor) => {
    await starts(visitor);
    await after(visitor, 20);
    await visitor.press("More");
    await visitor.press("Restart");
    await visitor.cell(first).click();
    assert.match(await solve(visitor), /Best times are for/);
    await visitor.visit(`#p=${put(solution, first, "0")}`);
    assert.match(await solve(visitor, [first]), /Best times are for/);
    assert.equal((await visitor.stored())["ninefold:best"], undefined);
  },
);

visiting("times below zero that an earlier version stored do not count", async (visitor) => {
  const [[key, text]] = Object.entries(await visitor.stored());
  const game = JSON.stringify({ ...JSON.parse(text), version: 2, seconds: -3000 });
  await visitor.plant({ [key]: game, "ninefold:best": '{"hard":-50}' });
  await shows(visitor, /^\d:\d\d$/);
  assert.match(await solve(visitor), /\d:\d\d\s+Best times are for/);
});

visiting("each daily puzzle depends on its date alone, and shows it", async (visitor) => {
  for (const day of [30, 31]) {
    await visitor.page.evaluate((day) => {
      window.RealDate ??= Date;
      window.Date = class extends window.RealDate {
        constructor(time = `2027-01-${day}T23:30`) {
          super(time);
        }
      };
    }, day);
    await visitor.press("New");
    await visitor.press("Daily");
    await visitor.reads(`${day} Jan 2027`);
    const order = { seed: 20270100 + day, grade: "medium", symmetry: "half-turn" };
    await visitor.sees(engine.generate(order)[0].replaceAll(".", "0"));
    await visitor.keys("Shift+Digit1");
  }
  await visitor.press("Open");
  await visitor.button("Daily · Medium · 30 Jan 2027").waitFor();
});
