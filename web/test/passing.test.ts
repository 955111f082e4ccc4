import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import type { PlayEvent, StartedTable, TableState } from "../src/backend";
import { Passing } from "../src/features/table/passing/passing";

const HANDS: Record<string, string[]> = { zoe: ["7S", "8S"], lea: ["7H", "8H"] };

const watched = (seq: number, passes_to: number | null) =>
  ({ seq, passes_to, seat: null, hand: [], legal_moves: [] }) as unknown as StartedTable;

const played = (seat: number, move: string, state: StartedTable) =>
  ({ type: "move", seq: state.seq, seat, move, by: null, state }) as PlayEvent;

/** Zoé has the device, and Léa is the other person. */
async function start() {
  const people = Object.keys(HANDS).map((token, seat) => ({ seat, token }));
  const passing = new Passing(watched(5, 0), { people, token: null }, async (seq, own) => {
    const seat = people.findIndex(({ token }) => token === own);
    const hand = HANDS[own ?? ""];
    return { seq, seat, hand, legal_moves: hand } as TableState;
  });
  await passing.show(0);
  return { passing, hand: () => passing.seen({ table: watched(5, 0), isReady: true }).table.hand };
}

test("a hand stays while a bot moves, and goes once another person is next", async () => {
  const { passing, hand } = await start();
  passing.receive(played(0, "7S", watched(6, null)));
  assert.deepEqual(hand(), ["8S"]);
  passing.receive(played(2, "9S", watched(7, 1)));
  assert.deepEqual(hand(), []);
});

test("a hand that arrives after it was hidden does not show", async () => {
  const { passing, hand } = await start();
  passing.receive(played(0, "7S", watched(6, 0)));
  passing.hide();
  await settle();
  assert.deepEqual(hand(), []);
});

test("a choice can be taken back until the next person has looked", async () => {
  const { passing } = await start();
  passing.receive(played(0, "7S", watched(6, 1)));
  assert.deepEqual(passing.lastChoice.value, { seat: 0, seq: 6, move: "7S" });
  await passing.show(1);
  assert.equal(passing.lastChoice.value, null);
});
