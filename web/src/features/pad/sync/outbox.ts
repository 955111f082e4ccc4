// Where edits wait on the device, by pad.
import type { PadState } from "../../../backend";
import { SavedStore } from "../../../shared/store";
import type { Unsent } from "./edits";
import { type OldEdit, upgraded } from "./upgrade";

type Outbox = Record<string, Unsent>;

/** A write that Barbu 0.1.0 left unanswered has a key that the server would now refuse. */
function upgradeWrites(stored: Outbox): Outbox {
  for (const unsent of Object.values(stored)) {
    Reflect.deleteProperty(unsent?.write?.body ?? {}, "leaves_gaps");
  }
  return stored;
}

export const outbox = new SavedStore<Outbox>("barbu.pad_edits", {}, upgradeWrites);
const oldOutbox = new SavedStore<Record<string, OldEdit[]>>("barbu.pad_outbox", {});

export const hasWaiting = (id: string): boolean => id in outbox.value || id in oldOutbox.value;

/** It takes the pad to tell which rows the edits of the first format meant. */
export function upgradeOutbox(pad: PadState): void {
  const { [pad.id]: old, ...others } = oldOutbox.value;
  if (!old) return;
  const present = outbox.value[pad.id] ?? { edits: [], rev: pad.rev };
  const edits = upgraded(pad, old).filter(({ row }) => present.edits.every((e) => e.row !== row));
  if (edits.length) outbox.patch({ [pad.id]: { ...present, edits: [...edits, ...present.edits] } });
  if (outbox.isKept) oldOutbox.value = others;
}
