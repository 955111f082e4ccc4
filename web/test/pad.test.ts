import assert from "node:assert/strict";
import { test } from "node:test";
import { filledIn, nextCell } from "../src/pad/answers";
import { toldApart } from "../src/pad/names";
import type { Form } from "../src/pad/types";

test("the last count fills itself in, and so do the noughts", () => {
  assert.deepEqual(filledIn([4, 0, 3, null], 8), [4, 0, 3, 1]);
  assert.deepEqual(filledIn([null, 8, null, null], 8), [0, 8, 0, 0]);
  assert.deepEqual(filledIn([4, null, 3, null], 8), [4, null, 3, null]);
  assert.deepEqual(filledIn([4, 4, 1, null], 8), [4, 4, 1, null]);
});

test("the keypad goes to the next gap, or on along a row that does not add up", () => {
  const counts: Form["counts"] = [
    { item: "H", kind: "suit", all: 8 },
    { item: "Q", kind: "rank", all: 4 },
    { item: "KH", kind: "card", all: 1 },
  ];
  const after = (H: (number | null)[], Q: (number | null)[]) =>
    nextCell({ counts, places: 0, doubles: [] }, { H, Q }, 3, { item: "H", seat: 1 });
  assert.deepEqual(after([4, 1, null], [null, null, null]), { item: "Q", seat: 0 });
  assert.deepEqual(after([4, 2, 3], [4, 0, 0]), { item: "H", seat: 2 });
  assert.equal(after([4, 1, 3], [4, 0, 0]), null);
});

test("names that start alike are still told apart in a narrow column", () => {
  const names = ["Marie-Antoinette", "Marie-Christine", "Anna", "Anna K", "Jean-Baptiste", "Léa"];
  assert.deepEqual(toldApart(names), [
    "M.Antoinette",
    "M.Christine",
    "Anna",
    "A.K",
    ...names.slice(4),
  ]);
});
