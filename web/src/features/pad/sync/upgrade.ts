// The first outbox kept edits in the order typed, and knew free rows only by their content.

import { backend, type PadState } from "../../../backend";
import { newId } from "../../../shared/ids";
import { SavedStore } from "../../../shared/store";
import { type Entry, idOf, isSame, type RowId } from "../entries";
import { type Edit, positionOf, storedAt } from "./edits";
import { outbox } from "./outbox";

interface OldEdit {
  entry: Entry;
  /** This is the deal's index, or null for a free row. */
  index: number | null;
  over: Entry | null;
  /** It was last sent to this place on the pad. */
  sentTo?: number;
}

const oldOutbox = new SavedStore<Record<string, OldEdit[]>>("barbu.pad_outbox", {});

/** Empties the first outbox into today's. It reads each pad, to tell which rows the edits meant. */
export async function upgradeOutbox(): Promise<void> {
  for (const pad_id of Object.keys(oldOutbox.value)) {
    const pad = await backend.readPad({ pad_id }).catch(() => undefined);
    if (!pad) {
      addEventListener("online", upgradeOutbox, { once: true });
      continue;
    }
    const { [pad_id]: old = [], ...others } = oldOutbox.value;
    const present = outbox.value[pad_id] ?? { edits: [], rev: pad.rev };
    const edits = upgraded(pad, old).filter(({ row }) => present.edits.every((e) => e.row !== row));
    if (edits.length)
      outbox.patch({ [pad_id]: { ...present, edits: [...edits, ...present.edits] } });
    if (outbox.isKept) oldOutbox.value = others;
  }
}

/** Nobody could change places then, so the seats of an old edit are its players' ids. */
function upgraded(pad: PadState, old: OldEdit[]): Edit[] {
  const edits = new Map<RowId, Edit>();
  const freeRows = pad.deals.filter(({ kind }) => kind === "free").map(idOf);
  const freeRowOf = ({ entry, over, sentTo = -1 }: OldEdit): RowId => {
    const sent = pad.deals[sentTo];
    if (sent?.kind === "free" && isSame(storedAt(pad, sent.id), entry)) return sent.id;
    if (!over) return newId();
    const earlier = [...edits.values()].find((edit) => isSame(edit.over, over));
    return earlier?.row ?? freeRows.find((id) => isSame(storedAt(pad, id), over)) ?? newId();
  };
  for (const edit of old) {
    const row = edit.index ?? freeRowOf(edit);
    const earlier = edits.get(row);
    const hasArrived = earlier && isSame(storedAt(pad, row), earlier.entry);
    edits.set(row, {
      row,
      entry: edit.entry,
      over: earlier ? (hasArrived ? earlier.entry : earlier.over) : edit.over,
      position: positionOf(pad, [...edits.values()], row),
    });
  }
  return [...edits.values()];
}
