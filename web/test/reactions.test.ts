import assert from "node:assert/strict";
import { test } from "node:test";
import { reaction, reactionTo, reactTo } from "../src/features/table/playback/reactions";
import type { Cue } from "../src/features/table/playback/scene";

const seen = (seq: number, bots = [null, "cesar", "casual", "judith"], index = 3) =>
  ({
    id: "table",
    seq,
    winner: "highest",
    players: bots.map((bot) => ({ bot })),
    deal: { index },
  }) as unknown as Parameters<typeof reactionTo>[1];
const taken = (winner: number, points: number): Cue => ({
  kind: "moment",
  moment: { kind: "collect", winner, points },
});
const SEQS = Array.from({ length: 300 }, (_, n) => n);
const reactions = (cue: Cue) => SEQS.flatMap((seq) => reactionTo(cue, seen(seq)) ?? []);
const kinds = (cue: Cue) => [...new Set(reactions(cue).map((r) => `${r.member} ${r.feeling}`))];

test("a member feels their own tricks, and enjoys a person's bad ones", () => {
  assert.deepEqual(kinds(taken(1, -20)), ["cesar hurt"]);
  assert.deepEqual(kinds(taken(3, 5)), ["judith glad"]);
  assert.deepEqual(kinds(taken(0, -20)).sort(), ["cesar glad", "judith glad"]);
  for (const cue of [taken(1, 0), taken(2, -20), taken(0, 5)]) assert.deepEqual(kinds(cue), []);
});

test("most occasions pass in silence, and the rest get a look or words", () => {
  const found = reactions(taken(1, -20));
  assert.ok(found.length > 60 && found.length < 140);
  assert.equal(new Set(found.map(({ look }) => !look)).size, 2);
});

test("there is one reaction a deal at most, and it passes", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  let shown = 0;
  for (const index of [3, 4]) {
    for (const seq of SEQS) {
      reactTo(taken(1, -20), seen(seq, undefined, index));
      if (reaction.value) shown += 1;
      context.mock.timers.tick(3000);
    }
  }
  assert.equal(shown, 2);
});
