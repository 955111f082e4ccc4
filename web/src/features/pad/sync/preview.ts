import {
  isBarbuKept,
  type Message,
  type PadRules,
  type PadState,
  previewPad,
} from "../../../backend";
import type { RowId } from "../entries";
import { needsAnswer, type Waiting } from "./writer";
/** A pad as it will be once its waiting entries are stored. */
export interface Preview {
  pad: PadState;
  /** These waiting rows are counted in `pad`. */
  added: RowId[];
  /** The server will refuse the others, for these reasons. */
  refusals: Map<RowId, Message>;
}

/** Has the device's Python work out a preview, if Barbu is kept here and anything is waiting. */
export async function previewOf(
  pad: PadState,
  waiting: Waiting[],
  rules?: PadRules,
): Promise<Preview | undefined> {
  const edits = waiting
    .filter((edit) => !needsAnswer(edit))
    .map(({ row, entry }) => ({ row, entry }));
  if (!edits.length || rules?.fixes !== pad.fixes || !isBarbuKept()) return undefined;
  const found = await previewPad({ rules: rules.data, pad, edits }).catch(() => undefined);
  const refusals = new Map(found?.refusals);
  const added = edits.map(({ row }) => row).filter((row) => !refusals.has(row));
  return found && { pad: found.pad, added, refusals };
}
