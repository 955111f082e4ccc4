import assert from "node:assert/strict";
import { test } from "node:test";
import type { Form, PadState } from "../src/backend";
import { changesFor, clashes, corrected, insisted } from "../src/features/pad/fixes/corrections";
import { filledIn, nextCell } from "../src/features/pad/form/answers";
import { asSent, statusOf } from "../src/features/pad/sync/edits";
import { turnAt } from "../src/features/pad/turns";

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

const THREE = {
  order: "choice",
  players: ["Ann", "Bob", "Cat"],
  player_ids: [0, 1, 2],
  first_declarer: 0,
  seatings: [],
  points: [{ item: "a.trick", points: -1 }],
  deals: [],
  to_come: [],
} as unknown as PadState;

test("a rename goes on top of another phone's rename and order", () => {
  const own = corrected(THREE, {}, "name.0", "Zoé");
  const theirs = { ...THREE, players: ["Bert", "Ann", "Cat"], player_ids: [1, 0, 2] };
  const players = [1, 0, 2].map((id) => ({ id, name: ["Zoé", "Bert", "Cat"][id] }));
  assert.deepEqual(changesFor(theirs, own, 1), { players });
});

test("points that another phone has changed too are asked about, unless they agree", () => {
  const own = corrected(THREE, {}, "points.a.trick", -2);
  const priced = (points: number): PadState => ({
    ...THREE,
    points: [{ item: "a.trick", kind: "trick", points }],
  });
  assert.deepEqual(changesFor(priced(-2), own, 1), {});
  assert.deepEqual(clashes(priced(-3), own, 1), ["points.a.trick"]);
  assert.equal(changesFor(priced(-3), own, 1), undefined);
  const again = insisted(priced(-3), own, "points.a.trick");
  assert.deepEqual(changesFor(priced(-3), again, 1), { points: { "a.trick": -2 } });
});

test("a new order waits for its question once there is a pick to hand on", () => {
  const blank = { ...THREE, first_declarer: null };
  const own = corrected(blank, {}, "order", { ids: [1, 0, 2] });
  assert.equal(changesFor(blank, own, 0)?.moved_at, 0);
  assert.equal(changesFor(THREE, own, 1), undefined);
  const answered = corrected(THREE, own, "order", { ids: [1, 0, 2], from: "next" });
  assert.equal(changesFor(THREE, answered, 2)?.moved_at, 2);
});

test("a recount of the only deal leaves alone who began, if another phone has corrected that", () => {
  const over = { contract: "a", declarer: 0, counts: { x: [1, 0, 0] }, order: [], doubles: [] };
  const row = { ...over, kind: "deal", index: 0, is_declarer_free: true, declarer: 1 };
  const pad = { ...THREE, deals: [row] } as unknown as PadState;
  const recount = { ...over, counts: { x: [0, 1, 0] } };
  const edit = { row: 0, entry: recount, over, position: 0 };
  assert.deepEqual([statusOf(pad, edit), asSent(pad, edit)], ["due", { ...recount, declarer: 1 }]);
  assert.equal(statusOf(pad, { ...edit, entry: { ...recount, declarer: 2 } }), "clash");
});
