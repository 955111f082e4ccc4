import assert from "node:assert/strict";
import { test } from "node:test";
import { largeHand } from "../src/features/table/play/large-hand";

const DECK = [..."SHCD"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const PHONE = { width: 378, height: 600 };

test("a hand that has a phone to itself keeps its order, its size and its room all deal long", () => {
  for (const dealt of [5, 8, 13, 17, 26]) {
    for (const stride of [1, 2]) {
      const hand = DECK.filter((_, place) => place % stride === 0).slice(0, dealt);
      const first = largeHand(hand, dealt, PHONE).cardWidth;
      assert.ok(first >= (dealt > 17 ? 95 : 115), `${dealt} cards are ${first} px wide`);
      for (let left = dealt; left >= 0; left--) {
        const cards = hand.slice(0, left);
        const { cardWidth, spots } = largeHand(cards, dealt, PHONE);
        assert.equal(cardWidth, first);
        assert.deepEqual(
          spots.map(({ card }) => card),
          cards,
        );
        for (const { x, y, width, height } of spots) {
          assert.ok(x > -0.01 && x + width < PHONE.width + 0.01);
          assert.ok(y > -0.01 && y + height <= PHONE.height);
          assert.ok(width >= 38 && height >= 44, "a thumb can hit it");
        }
      }
    }
  }
});
