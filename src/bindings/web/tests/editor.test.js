// The editor, as a setter uses it.

import assert from "node:assert/strict";

import { PHONE } from "./browser.js";
import { CHROMIUM_ONLY, engine, puzzle, visiting } from "./setting.js";

const empty = (size) => ({ size, grid: Array(size).fill(Array(size).fill({})) });
/** The cells of a path such as "11 12 22". */
const names = (path) => path.split(" ").map(([row, column]) => `R${row}C${column}`);

/** What a setter does in a visitor's tab. */
class Setter {
  constructor(visitor) {
    Object.assign(this, { visitor, page: visitor.page });
  }

  static async begin(visitor, size) {
    const setter = new Setter(visitor);
    await visitor.press("Open");
    await visitor.press("Set a puzzle");
    await visitor.page.getByText("Size, title and words").click();
    await visitor.page.getByLabel("Size, for").selectOption(String(size));
    await setter.has((design) => design.size, size);
    return setter;
  }

  async take(label) {
    await this.page.getByLabel("Add clues").selectOption({ label });
    await this.page.getByRole("button", { name: label, pressed: true }).waitFor();
  }

  /** Through rows and columns such as "11 12", or such as [1, 1.4], with a finger if there is one. */
  async draw(path) {
    await this.page.evaluate(() => window.scrollTo(0, 0));
    const { x, y, width } = await this.page.locator("#board").boundingBox();
    const step = width / (await this.design()).size;
    const points = (path.split?.(" ") ?? [path]).map(([row, column]) => ({
      x: x + (column - 0.5) * step,
      y: y + (row - 0.5) * step,
    }));
    if (await this.page.evaluate(() => navigator.maxTouchPoints)) {
      this.screen ??= await this.visitor.context.newCDPSession(this.page);
      const touch = (type, ...touchPoints) =>
        this.screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      for (const [index, point] of points.entries())
        await touch(index ? "touchMove" : "touchStart", point);
      return touch("touchEnd");
    }
    for (const [index, point] of points.entries()) {
      await this.page.mouse.move(point.x, point.y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async type(label, text) {
    const field = this.page.locator("#clue").getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  async design() {
    return JSON.parse(await this.page.locator("#json").inputValue());
  }

  /** Waits until this part of the design is as expected. */
  async has(part, expected) {
    const found = async () => JSON.stringify(part(await this.design()));
    for (let tries = 0; tries < 1000 && (await found()) !== JSON.stringify(expected); tries++)
      await this.page.waitForTimeout(20);
    assert.deepEqual(part(await this.design()), expected);
  }

  refuses(words) {
    return this.page.getByRole("alert").filter({ hasText: words }).waitFor();
  }

  async link() {
    await this.visitor.press("Share");
    await this.page.locator("#share-dialog").waitFor();
    const link = await this.page.locator("#pad-link").inputValue();
    await this.visitor.keys("Escape");
    return link;
  }
}

const CAGES = ["11 12 22", "13 14", "21 31", "23 24 34", "32 33", "41 42", "43 44"];

for (const [device, options] of Object.entries({
  mouse: {},
  finger: { ...PHONE, ...CHROMIUM_ONLY },
})) {
  visiting(
    `a killer is set from shapes alone with a ${device}, shared and played`,
    async (visitor) => {
      const setter = await Setter.begin(visitor, 4);
      await visitor.page.getByLabel("Title").pressSequentially("Max <b>");
      await setter.take("Killer cages");
      for (const cage of CAGES) await setter.draw(cage);
      await setter.has((design) => design.killercage?.map(({ cells }) => cells), CAGES.map(names));
      await visitor.page.getByLabel("Value").fill("7");
      await setter.draw("11");
      await setter.has((design) => design.killercage.at(-1).value, "7");
      await visitor.press("Complete");
      await visitor.reads("Max <b> · One solution");
      const link = await setter.link();
      assert.deepEqual(engine.toFpuzzles(link), await setter.design());
      assert.equal(engine.solve(link).status, 1);
      await visitor.press("Play");
      await visitor.page.locator("#hint").waitFor();
      const { solution } = engine.solve(link);
      const givens = await visitor.digits();
      await visitor.keys(solution[givens.indexOf("0")]);
      await visitor.sees(givens.replace("0", solution[givens.indexOf("0")]));
      await visitor.press("Open");
      await visitor.page.locator(".game button", { hasText: "Draft · Max <b>" }).click();
      await visitor.press("Undo");
      await setter.has((design) => design.killercage.filter(({ value }) => value).length, 1);
    },
    options,
  );
}

visiting("each shape of clue is drawn, chosen again and erased", async (visitor) => {
  const setter = await Setter.begin(visitor, 6);
  const drawings = [
    ["Thermometers", "thermometer", ["11 12 13 12 23"], { lines: [names("11 12 23")] }],
    ["Arrows", "arrow", ["31 41 52"], { cells: names("31"), lines: [names("31 41 52")] }],
    ["White dots", "difference", [[6, 1.4]], { cells: names("61 62") }],
    ["XV", "xv", ["55 56"], { cells: names("55 56") }],
    ["Quadruples", "quadruple", [[3.4, 3.4]], { cells: names("33 34 43 44") }],
    ["Odd cells", "odd", ["66"], { cell: "R6C6" }],
    ["Clones", "clone", ["15 16", "35 36"], { cells: names("15 16"), cloneCells: names("35 36") }],
    ["Little killers", "littlekillersum", ["04 13"], { cell: "R0C4", direction: "DL" }],
    ["Sandwich sums", "sandwichsum", ["27"], { cell: "R2C7" }],
  ];
  for (const [tool, key, strokes, clue] of drawings) {
    await setter.take(tool);
    for (const stroke of strokes) await setter.draw(stroke);
    await setter.has((design) => design[key], [clue]);
  }
  assert.deepEqual((await visitor.page.locator("#overlay text").allTextContents()).sort(), [
    "?",
    "?",
    "?↙",
  ]);
  await visitor.keys("Escape");
  await setter.draw("27");
  await visitor.page.locator("#clue").waitFor();
  await visitor.keys("1", "2", "Enter");
  await setter.has((design) => design.sandwichsum[0].value, "12");
  await visitor.keys("Delete");
  await setter.has((design) => design.sandwichsum, undefined);
});

visiting("a bad clue is refused where it is typed, and a conflict is named", async (visitor) => {
  const setter = await Setter.begin(visitor, 4);
  await setter.take("Killer cages");
  await visitor.cell(0).focus();
  await visitor.keys("Shift+ArrowRight", "Enter");
  await setter.type("Value", "3");
  await visitor.reads("It has 48 solutions");
  const before = await setter.design();
  await setter.type("Value", "8");
  await setter.refuses("out of range");
  await setter.type("Cells", "");
  await setter.refuses("found 0");
  await setter.type("Cells", "r1c4 r1c5");
  await setter.refuses("R1C5 is not on a 4×4 board");
  assert.deepEqual(await setter.design(), before);
  await visitor.press("Givens");
  await visitor.cell(3).click();
  await visitor.keys("1");
  await visitor.reads("cage of 3 at r1c1 cannot both hold");
  assert.match(await visitor.page.locator("#overlay .conflict").getAttribute("d"), /M3 0/);
});

visiting("a rule of one's own is drawn, stated and told", async (visitor) => {
  const setter = await Setter.begin(visitor, 4);
  await setter.take(
    engine
      .kinds()
      .find(({ key }) => key === "relation")
      .name.replace(/./, (own) => own.toUpperCase()),
  );
  await setter.draw("11 12 13 14");
  await setter.refuses("formula");
  await setter.type("Formula", "b == a + 1");
  await setter.type("Sentence", "Digits climb a line.");
  await visitor.page.locator("#rules", { hasText: "Digits climb a line." }).waitFor();
  await setter.draw("31 32");
  const lines = [names("11 12 13 14"), names("31 32")];
  await setter.has((design) => design.relation[0].lines, lines);
  await visitor.reads(`It has ${engine.count(await setter.link())} solutions`);
});

visiting("regions may be unfinished, across a reload", async (visitor) => {
  const setter = await Setter.begin(visitor, 4);
  await visitor.press("Regions");
  await setter.draw("12 13");
  await visitor.reads("has 5 cells");
  await visitor.reload();
  await visitor.reads("has 5 cells");
  await visitor.press("Regions");
  await setter.draw("23 22");
  await visitor.reads("It has");
  assert.ok(engine.describe(await setter.link()).peers[4].includes(2));
});

visiting(
  "two tabs keep each other's changes, and the keys that the editor lacks",
  async (visitor) => {
    const circle = [
      { cells: ["R2C2"], baseC: "#FFFFFF", outlineC: "#123456", width: 1, height: 1 },
    ];
    await visitor.paste(JSON.stringify({ ...empty(4), circle, antiking: false }));
    await visitor.reads("288 solutions");
    const second = await visitor.beside();
    await second.press("Open");
    await second.page.locator(".game button", { hasText: "Draft" }).click();
    await second.reads("288 solutions");
    await second.keys("1");
    await visitor.reads("72 solutions");
    await visitor.keys("ArrowRight", "2");
    await second.reads("24 solutions");
    await second.keys("ArrowRight", "ArrowRight", "3");
    await visitor.page.getByText("First steps").click();
    await visitor.page.locator("#opening li", { hasText: "r1c4" }).first().waitFor();
    await second.keys("Control+z");
    await visitor.reads("24 solutions");
    const stored = await visitor.stored();
    await second.reload();
    await second.sees("12".padEnd(16, "0"));
    await second.reads("24 solutions");
    await second.keys("Control+z");
    await visitor.reads("72 solutions");
    assert.deepEqual(Object.keys(await visitor.stored()).sort(), Object.keys(stored).sort());
    assert.deepEqual((await new Setter(visitor).design()).circle, circle);
  },
);

visiting(
  "a game's copy is minimized, and JSON replaces it, also offline",
  async (visitor) => {
    const { page, context } = visitor;
    const fetched = () =>
      page.evaluate(() => window.performance.getEntries().map(({ name }) => name));
    await page.evaluate(() => navigator.serviceWorker.ready);
    await visitor.reload();
    assert.ok(!(await fetched()).some((name) => name.includes("editor")));
    await context.setOffline(true);
    await visitor.press("More");
    await visitor.press("Edit a copy");
    await visitor.reads("One solution · Hard");
    await visitor.sees(puzzle);
    await page.locator("summary", { hasText: "JSON" }).click();
    await page.locator("#json").fill('{"size": 3, "grid": []}');
    await visitor.press("Apply");
    await new Setter(visitor).refuses("size");
    await page.locator("#json").fill("1234341221434321");
    await visitor.press("Apply");
    await visitor.sees("1234341221434321");
    await visitor.press("Minimize");
    await visitor.reads("Minimized");
    assert.ok((await visitor.digits()).replaceAll("0", "").length <= 6);
  },
  CHROMIUM_ONLY,
);

visiting("a classic puzzle that is pasted keeps its title", async (visitor) => {
  await visitor.paste(engine.describe({ ...engine.toFpuzzles(puzzle), title: "The Orchard" }).link);
  await visitor.page.getByText("Size, title and words").click();
  assert.equal(await visitor.page.getByLabel("Title").inputValue(), "The Orchard");
});
