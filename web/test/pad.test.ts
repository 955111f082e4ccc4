import assert from "node:assert/strict";
import { test } from "node:test";
import type { Form, PadState } from "../src/backend";
import { filledIn, nextCell } from "../src/pad/answers";
import { turnAt } from "../src/pad/turns";

test("the last count fills itself in, and so do the noughts", () => {
  assert.deepEqual(filledIn([4, 0, 3, null], 8), [4, 0, 3, 1]);
  assert.deepEqual(filledIn([null, 8, null, null], 8), [0, 8, 0, 0]);
  assert.deepEqual(filledIn([4, null, 3, null], 8), [4, null, 3, null]);
  assert.deepEqual(filledIn([4, 4, 1, null], 8), [4, 4, 1, null]);
});

test("the keypad goes to the next gap, or on along a row that does not add up", () => {
  const counts: Form["counts"] = [
    { item: "H", kind: "suit", all: 8, apart: [] },
    { item: "Q", kind: "rank", all: 4, apart: [] },
    { item: "KH", kind: "card", all: 1, apart: [] },
  ];
  const after = (H: (number | null)[], Q: (number | null)[]) =>
    nextCell({ counts, places: 0, doubles: [] }, { H, Q }, 3, { item: "H", seat: 1 });
  assert.deepEqual(after([4, 1, null], [null, null, null]), { item: "Q", seat: 0 });
  assert.deepEqual(after([4, 2, 3], [4, 0, 0]), { item: "H", seat: 2 });
  assert.equal(after([4, 1, 3], [4, 0, 0]), null);
});

test("a first entry that still waits settles who declares later, and uses up its contract", () => {
  const roles = (declarer: number) => ({ declarer, dealer: 1 - declarer, compulsory: [declarer] });
  const common = { is_declarer_free: true, choices: ["a", "b"] };
  const to_come = [0, 1, 0].map((seat, index) => ({
    ...common,
    ...roles(seat),
    index,
    pool: seat,
  }));
  const openings = [[0, 1, 0].map(roles), [1, 0, 1].map(roles)];
  const pad = { order: "choice", deals: [], to_come, openings } as unknown as PadState;
  const entry = { contract: "a", declarer: 1, counts: {}, order: [], doubles: [] };
  const at = (index: number) => turnAt(pad, [{ row: 0, entry, state: "due" }], index);
  assert.deepEqual(at(0), to_come[0]);
  assert.deepEqual(at(1), { ...to_come[1], ...roles(0), is_declarer_free: false });
  assert.deepEqual([at(2)?.declarer, at(2)?.choices], [1, ["b"]]);
});
