// The calls of a setter.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "../../../../target/npm/index.js";

const file = new URL("../../../../tests/data/killer-mistyped-sum.json", import.meta.url);
const mistyped = JSON.parse(readFileSync(file, "utf8"));
const layout = { ...mistyped, killercage: mistyped.killercage.map(({ cells }) => ({ cells })) };
const engine = await load();

test("a mistyped sum is named and drawn", () => {
  const { status, text, suspects, picture } = engine.inspect(mistyped, { pictures: true });
  assert.deepEqual([status, suspects.length], [0, 1]);
  assert.ok(text.includes("406") && picture.startsWith("<svg"));
  const mended = engine.toFpuzzles(mistyped);
  mended[suspects[0].key][suspects[0].index].value -= 1;
  assert.equal(engine.solve(mended).status, 1);
});

test("a layout is completed and then minimized", () => {
  const [{ puzzle, grade, added }, other] = engine.complete(layout, {
    seed: 7,
    count: 2,
    grade: "medium",
  });
  assert.deepEqual([grade, added, engine.rate(puzzle).grade], ["medium", [], "medium"]);
  assert.notDeepEqual(puzzle, other.puzzle);
  const least = engine.minimize(puzzle, { grade: "medium" });
  assert.deepEqual(engine.solve(least), engine.solve(puzzle));
  assert.ok(engine.toFpuzzles(least).killercage.some((cage) => !cage.value));
  assert.throws(() => engine.complete(mistyped), /no solution/);
});

test("a draft has its first steps", () => {
  const draft = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4";
  assert.equal(engine.explain(draft, { draft: true }).flatMap((own) => own.placements).length, 4);
  assert.throws(() => engine.explain(draft), /several/);
});

test("the kinds say how their clues are written", () => {
  const kinds = new Map(engine.kinds().map(({ key, shape, value }) => [key, `${shape} ${value}`]));
  assert.deepEqual(
    ["killercage", "thermometer", "antiknight"].map((key) => kinds.get(key)),
    ["area open", "line none", "switch none"],
  );
});
