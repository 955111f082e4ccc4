// Where edits wait on the device, by pad.
import type { PadState } from "../backend";
import { SavedStore } from "../store";
import type { Unsent } from "./edits";
import { type OldEdit, upgraded } from "./upgrade";

export const outbox = new SavedStore<Record<string, Unsent>>("barbu.pad_edits", {});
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
