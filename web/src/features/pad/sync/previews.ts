// The pad as it will be once its waiting entries are stored. The device's Python works it out.
import { type Signal, signal } from "@preact/signals";
import {
  isBarbuKept,
  type PadPreview,
  type PadRules,
  type PadState,
  previewPad,
  Refusal,
} from "../../../backend";
import type { RowId } from "../entries";
import type { Waiting } from "./writer";

export interface Preview extends PadPreview {
  /** What it was worked out from. */
  question: string;
  added: RowId[];
}

/** Those that need no answer from their writer first. */
const toAdd = (waiting: Waiting[]) =>
  waiting.flatMap(({ row, entry, state }) =>
    state === "due" || state === "behind" ? { row, entry } : [],
  );

export const questionOf = (pad: PadState, waiting: Waiting[]): string =>
  JSON.stringify([pad.rev, toAdd(waiting)]);

export class Previews {
  readonly rules: Signal<PadRules | undefined>;
  /** It stays while the next is worked out, so that the totals do not jump back. */
  readonly latest = signal<Preview | undefined>(undefined);
  private asked?: { question: string; answer: Promise<Preview | undefined> };

  constructor(rules?: PadRules) {
    this.rules = signal(rules);
  }

  /** Nothing, where the device cannot say. */
  async update(pad: PadState, waiting: Waiting[]): Promise<Preview | undefined> {
    const [rules, edits, question] = [this.rules.value, toAdd(waiting), questionOf(pad, waiting)];
    if (!edits.length || rules?.fixes !== pad.fixes || !isBarbuKept()) this.asked = undefined;
    else if (this.asked?.question !== question) {
      const answer = previewPad({ rules: rules.data, pad, edits }).catch(() => undefined);
      const described = (preview: PadPreview) => {
        const refused = new Map(preview.refusals);
        const added = edits.map(({ row }) => row).filter((row) => !refused.has(row));
        return { ...preview, question, added };
      };
      this.asked = { question, answer: answer.then((found) => found && described(found)) };
    }
    const { asked } = this;
    const preview = await asked?.answer;
    if (asked === this.asked) this.latest.value = preview;
    return preview;
  }

  /** As the server would refuse that waiting row. */
  async faultOf(row: RowId, pad: PadState, waiting: Waiting[]): Promise<Refusal | undefined> {
    const reason = new Map((await this.update(pad, waiting))?.refusals).get(row);
    return reason && new Refusal(422, reason);
  }
}
