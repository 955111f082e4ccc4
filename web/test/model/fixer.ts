// Somebody with a dialog open that corrects the pad's set-up, who remembers what they saw in it.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import type { PadState } from "../../src/backend";
import {
  type Corrections,
  changesFor,
  clashes,
  corrected,
  type Fact,
  type Facts,
  factsOf,
  insisted,
  merged,
  without,
} from "../../src/features/pad/fixes/corrections";
import type { PadWriter } from "../../src/features/pad/sync/writer";
import { dealsPlayed } from "../../src/features/pad/turns";
import type { Draw } from "./phone";

export function shuffled(draw: Draw): number[] {
  const left = [0, 1, 2, 3];
  return [4, 3, 2, 1].flatMap((n) => left.splice(draw(n), 1));
}

/** Lists the id of each deal's declarer. */
const declarers = (pad: PadState) =>
  pad.deals.flatMap((row) => (row.kind === "deal" ? [pad.player_ids[row.declarer]] : []));

export class Fixer {
  static clashes = 0;
  isSaving = false;
  private corrections: Corrections = {};
  /** For each fact that they changed, the pad's value that they knew they were replacing. */
  private readonly saw = new Map<string, unknown>();

  constructor(
    private readonly writer: PadWriter,
    private readonly draw: Draw,
  ) {}

  /** Answers a clash if one is shown, and otherwise changes something. */
  edit(): void {
    const { draw, corrections, saw } = this;
    const pad = this.writer.pad.value;
    const [clash] = clashes(pad, corrections, dealsPlayed(pad, this.writer.waiting));
    if (clash) {
      Fixer.clashes++;
      this.corrections = draw(2) ? insisted(pad, corrections, clash) : without(corrections, clash);
      saw.delete(clash);
    } else this.corrections = corrected(pad, corrections, ...this.invent(pad));
    for (const fact of saw.keys()) if (!(fact in this.corrections)) saw.delete(fact);
    for (const fact of Object.keys(this.corrections) as Fact[]) {
      if (!saw.has(fact)) saw.set(fact, factsOf(pad)[fact]);
    }
  }

  /** Says whether the dialog closes. */
  async save(): Promise<boolean> {
    const { writer, corrections } = this;
    this.isSaving = true;
    const isSaved = await writer
      .change((pad) => changesFor(pad, corrections, dealsPlayed(pad, writer.waiting)))
      .catch(() => false);
    this.isSaving = false;
    return isSaved;
  }

  /** Gives a check of what a request that is sent now does to the pad, whenever it arrives. */
  expectation(): (before: PadState, after: PadState) => void {
    const saw = new Map(this.saw);
    const haveMoved = merged(this.writer.pad.value, this.corrections).order.from === "next";
    return (before, after) => {
      const [old, now] = [factsOf(before), factsOf(after)];
      for (const fact of Object.keys(now) as Fact[]) {
        if (isDeepStrictEqual(old[fact], now[fact])) continue;
        assert.deepEqual(saw.get(fact), old[fact], `${fact} was overwritten unseen`);
      }
      if (haveMoved && old.starter === now.starter && old.order.ids.join() !== now.order.ids.join())
        assert.deepEqual(declarers(after), declarers(before), "a past deal changed hands");
    };
  }

  private invent(pad: PadState): [Fact, Facts[Fact]] {
    const { draw } = this;
    const hasBegun = pad.first_declarer !== null;
    const kind = draw(hasBegun ? 6 : 5);
    if (kind === 0) return ["name.0", `Ann ${draw(3)}`];
    if (kind === 1) return ["name.1", `Bob ${draw(3)}`];
    if (kind === 2) return ["points.a.trick", -1 - draw(3)];
    if (kind === 5) return ["starter", draw(4)];
    return ["order", { ids: shuffled(draw), from: hasBegun ? (draw(3) ? "next" : 0) : undefined }];
  }
}
