import assert from "node:assert/strict";
import { test } from "node:test";
import {
  curveBetween,
  handShape,
  seatsByEdge,
  seatsClockwise,
  trickSpot,
  upperSuits,
} from "../src/features/table/felt/geometry";
import { cutCards, rankOrder, sortForDisplay } from "../src/shared/cards/notation";

const players = [0, 1, 2, 3];
const THIRTEEN = "2S 5S 9S JS KS 3H 4H TH AH 6C 7C 8D QD".split(" ");

test("clockwise, the next player sits on the left", () => {
  const table = { seat: 1, direction: "clockwise" as const, players };
  assert.deepEqual(seatsClockwise(table), [1, 2, 3, 0]);
  assert.equal(Math.round(trickSpot(table, 2).x), -1);
});

test("anticlockwise, the next player sits on the right", () => {
  assert.equal(Math.round(trickSpot({ seat: 1, direction: "anticlockwise", players }, 2).x), 1);
});

test("with any number of seats, each card of a trick has a place on its player's side", () => {
  for (let count = 2; count <= 10; count++) {
    const table = { seat: 0, direction: "clockwise" as const, players: Array(count).fill(0) };
    const { left, far, right } = seatsByEdge(table);
    assert.deepEqual([0, ...left, ...far, ...right], seatsClockwise(table));
    assert.ok(left.every((seat) => trickSpot(table, seat).x < 0));
    assert.ok(far.every((seat) => trickSpot(table, seat).y < 0));
    const spots = seatsClockwise(table).map((seat) => JSON.stringify(trickSpot(table, seat)));
    assert.equal(new Set(spots).size, count);
  }
});

test("on the narrowest phone every card keeps a thumb's room, and its size, all deal", () => {
  const room = { width: 308, height: 133 };
  const sizes = THIRTEEN.map((_, played) => {
    const { cardWidth, spots } = handShape(THIRTEEN.slice(played), 13, upperSuits(THIRTEEN), room);
    assert.equal(spots.length, 13 - played);
    for (const { x, y, width, height } of spots) {
      assert.ok(x >= -0.01 && x + cardWidth <= 308.01 && y >= 0 && y + height <= 133.01);
      assert.ok(width >= 36 && height >= 44);
    }
    return cardWidth;
  });
  assert.equal(new Set(sizes).size, 1);
});

test("two rows are as even as whole suits allow", () => {
  const { spots } = handShape(THIRTEEN, 13, upperSuits(THIRTEEN), { width: 378, height: 200 });
  const upper = spots.filter(({ y }) => y === spots[0]?.y).map(({ card }) => card);
  assert.equal(upper.join(" "), "2S 5S 9S JS KS 8D QD");
});

test("a cut shows no card twice", () => {
  assert.equal(new Set(cutCards([..."K7K7KK9"])).size, 7);
});

test("a hand alternates colours, with the ace where the layout has it", () => {
  const hand = ["AD", "7C", "AS", "2S", "KH"];
  assert.deepEqual(sortForDisplay(hand, rankOrder()), ["2S", "AS", "KH", "7C", "AD"]);
  assert.deepEqual(sortForDisplay(hand, rankOrder([{ ranks: "A23" }])).slice(0, 2), ["AS", "2S"]);
});

test("a seat's arrows start at one point, outside it", () => {
  const seat = (x: number, y: number) => ({ x, y, width: 100, height: 40 });
  const startTowards = (x: number) => curveBetween(seat(150, 0), seat(x, 200), seat(150, 200))[0];
  assert.deepEqual(startTowards(0), startTowards(300));
  assert.ok(startTowards(0).y > 45);
});
