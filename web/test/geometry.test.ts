import assert from "node:assert/strict";
import { test } from "node:test";
import {
  handShape,
  matShape,
  rowBreak,
  seatsByEdge,
  seatsClockwise,
  trickSpot,
} from "../src/features/table/felt/geometry";
import { doubledPairs } from "../src/features/table/felt/pairs";
import { cutCards, rankOrder, sortCards } from "../src/shared/cards/notation";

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
    const { cardWidth, spots } = handShape(
      THIRTEEN.slice(played),
      13,
      Math.max(5 - played, 0),
      room,
    );
    assert.equal(spots.length, 13 - played);
    for (const { x, y, width, height } of spots) {
      assert.ok(x >= -0.01 && x + cardWidth <= 308.01 && y >= 0 && y + height <= 133.01);
      assert.ok(width >= 32 && height >= 44);
    }
    return cardWidth;
  });
  assert.equal(new Set(sizes).size, 1);
});

test("a hand of any shape reads in one order, in rows that are nearly even", () => {
  for (let shape = 0; shape < 14 ** 3; shape++) {
    const [spades, hearts, clubs] = [
      shape % 14,
      Math.floor(shape / 14) % 14,
      Math.floor(shape / 196),
    ];
    const lengths = [spades, hearts, clubs, 13 - spades - hearts - clubs];
    if (spades + hearts + clubs > 13) continue;
    const hand = [..."SHCD"].flatMap((suit, n) =>
      [..."23456789TJQKA".slice(0, lengths[n])].map((rank) => rank + suit),
    );
    const upper = hand.indexOf(rowBreak(hand) ?? "");
    const { spots } = handShape(hand, 13, upper, { width: 378, height: 200 });
    const read = [...spots].sort((a, b) => a.y - b.y || a.x - b.x);
    assert.deepEqual(
      read.map(({ card }) => card),
      hand,
    );
    assert.ok(upper >= 4 && upper <= 9);
    assert.ok(spots.every(({ x, width }) => x > -0.01 && x + width < 378.01 && width >= 34));
  }
  assert.equal(rowBreak(THIRTEEN), "3H");
});

test("hearts and diamonds stand apart when no clubs are between them", () => {
  const { spots } = handShape(["7S", "7H", "8H", "7D"], 8, 2, { width: 378, height: 150 });
  const [black, , red] = spots.map(({ width }) => width);
  assert.ok((red ?? 0) > (black ?? 0) + 20);
});

test("a cut shows no card twice", () => {
  assert.equal(new Set(cutCards([..."K7K7KK9"])).size, 7);
});

test("a hand alternates colours, with the ace where the layout has it", () => {
  const hand = ["AD", "7C", "AS", "2S", "KH"];
  assert.deepEqual(sortCards(hand, "SHCD", rankOrder()), ["2S", "AS", "KH", "7C", "AD"]);
  assert.deepEqual(sortCards(hand, "SHCD", rankOrder([{ ranks: "A23" }])).slice(0, 2), [
    "AS",
    "2S",
  ]);
});

test("the mat fits its room, and covers only cards whose corner can be read", () => {
  for (const columns of [8, 13])
    for (const width of [300, 380, 560, 1500])
      for (const height of [90, 200, 380, 800]) {
        const { cardWidth, step, gap, border, across } = matShape(columns, { width, height });
        const row = cardWidth + (columns - 1) * step;
        assert.ok(across * row + (across - 1) * 3 * gap + 2 * border < width + 0.01);
        assert.ok((4 / across) * (cardWidth * 1.42 + gap) - gap + 2 * border < height + 0.01);
        assert.ok(step >= cardWidth || (cardWidth >= 42 && step > 0.47 * cardWidth));
      }
});

test("each doubled pair is listed once, the reader's first", () => {
  const pairs = doubledPairs(
    [
      [1, 2],
      [3, 0],
      [2, 1],
    ],
    0,
  );
  assert.deepEqual(pairs, [
    { by: 3, of: 0, isMutual: false, isOwn: true },
    { by: 1, of: 2, isMutual: true, isOwn: false },
  ]);
});
