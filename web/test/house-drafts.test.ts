import assert from "node:assert/strict";
import { test } from "node:test";
import {
  type Draft,
  forCount,
  type RuleData,
  toDraft,
  toRuleData,
  withContract,
} from "../src/features/house/draft";
import {
  withNewContract,
  withoutSlot,
  withRepeat,
  withSlotBack,
} from "../src/features/house/editor/slots";

const RULES = {
  players: [4, 5],
  remove: {},
  play: ["own_1", "queens", "salad", "queens"],
  contracts: {
    own_1: { points: { H: -10 } },
    queens: { points: { Q: -20 } },
    salad: { combines: ["own_1", "queens"] },
    idle: { points: { J: -5 } },
  },
  with_players: {
    5: { contracts: { salad: { combines: ["side", "own_1"] }, side: { combines: ["own_1"] } } },
  },
} as unknown as RuleData;
const whole = toDraft("key", RULES, null);

/** Gives the draft without that line, and the function that puts the line back. */
function removing(draft: Draft, place: number): [Draft, (now: Draft) => Draft] {
  const slot = draft.slots[place];
  assert.ok(slot);
  return [withoutSlot(draft, slot), (now) => withSlotBack(now, draft, slot)];
}

test("any two lines that were removed come back in their places, and in their salads", () => {
  for (const first of whole.slots.keys()) {
    const [less, firstBack] = removing(whole, first);
    for (const second of less.slots.keys()) {
      const [least, secondBack] = removing(less, second);
      assert.deepEqual(toRuleData(firstBack(secondBack(least))), toRuleData(whole));
    }
  }
});

test("what was changed or added since a removal stays when it is undone", () => {
  const [less, back] = removing(whole, 0);
  const edited = withContract(withNewContract(less, "tricks", "New"), "salad", { factor: 2 });
  const { play, contracts } = toRuleData(back(edited));
  assert.deepEqual(play, ["own_2", "queens", "salad", "queens", "own_1"]);
  assert.deepEqual([contracts.own_2?.points, contracts.own_1?.name], [{ H: -10 }, "New"]);
  assert.deepEqual([contracts.salad?.combines, contracts.salad?.factor], [["own_2", "queens"], 2]);
});

test("a salad comes back without a part that has been removed since", () => {
  const [less, saladBack] = removing(whole, 2);
  const [least] = removing(less, 0);
  assert.deepEqual(toRuleData(saladBack(least)).contracts.salad?.combines, ["queens"]);
});

test("two lines of one contract come back as one contract, in either order", () => {
  const [line] = whole.slots;
  assert.ok(line);
  const twice = withRepeat(whole, line);
  const [less, firstBack] = removing(twice, 0);
  const [least, secondBack] = removing(less, 0);
  assert.deepEqual(toRuleData(secondBack(firstBack(least))), toRuleData(twice));
});

test("an option stays in the draft while what it needs is off, and holds where that is on", () => {
  const [usual] = withContract(whole, "own_1", { must_trump: true, trumps: "none" }).contracts;
  assert.ok(usual);
  const contracts = [{ ...usual, ...forCount(usual, 5, { trumps: "S" }) }];
  const data = toRuleData({ ...whole, contracts });
  assert.equal(data.contracts.own_1?.must_trump, false);
  assert.equal(data.with_players?.[5]?.contracts?.own_1?.must_trump, true);
});

test("a key that is set to its default for one number of players is no difference", () => {
  const [usual] = whole.contracts;
  assert.ok(usual);
  const changed = forCount(usual, 5, { trumps: "none", factor: 1, sweep: false, no_lead: "H" });
  assert.deepEqual(changed, { with_players: { 5: { no_lead: "H" } } });
});
