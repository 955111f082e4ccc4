import assert from "node:assert/strict";
import { test } from "node:test";
import { rankOrder, sortForDisplay } from "../src/cards/notation";
import { handShape, seatsClockwise, towards } from "../src/table/geometry";

const players = [0, 1, 2, 3];
const THIRTEEN = "2S 5S 9S JS KS 3H 4H TH AH 6C 7C 8D QD".split(" ");

test("clockwise, the next player sits on the left", () => {
  const table = { seat: 1, direction: "clockwise" as const, players };
  assert.deepEqual(seatsClockwise(table), [1, 2, 3, 0]);
  assert.equal(Math.round(towards(table, 2).x), -1);
});

test("anticlockwise, the next player sits on the right", () => {
  assert.equal(Math.round(towards({ seat: 1, direction: "anticlockwise", players }, 2).x), 1);
});

test("on the narrowest phone every card keeps a thumb's width, inside the hand", () => {
  for (let count = 1; count <= THIRTEEN.length; count++) {
    const { spots } = handShape(THIRTEEN.slice(0, count), 13, 348, 61);
    assert.equal(spots.length, count);
    spots.forEach(({ x, y }, place) => {
      const next = spots[place + 1];
      assert.ok(x >= 0 && x + 61 <= 348.01);
      assert.ok(!next || next.y - y >= 44 || next.x - x >= 40);
    });
  }
});

test("two rows part between suits", () => {
  const { spots } = handShape(THIRTEEN, 13, 378, 74);
  assert.equal(spots.filter(({ y }) => y === 0).length, 5);
});

test("a hand alternates colours, with the ace where the layout has it", () => {
  const hand = ["AD", "7C", "AS", "2S", "KH"];
  assert.deepEqual(sortForDisplay(hand, rankOrder()), ["2S", "AS", "KH", "7C", "AD"]);
  assert.deepEqual(sortForDisplay(hand, rankOrder([{ ranks: "A23" }])).slice(0, 2), ["AS", "2S"]);
});
