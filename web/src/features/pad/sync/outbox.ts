import { SavedStore } from "../../../shared/store";
import type { Unsent } from "./edits";

type Outbox = Record<string, Unsent>;

/** A write that Barbu 0.1.0 left unanswered has a key that the server would now refuse. */
function upgradeWrites(stored: Outbox): Outbox {
  for (const unsent of Object.values(stored)) {
    Reflect.deleteProperty(unsent?.write?.body ?? {}, "leaves_gaps");
  }
  return stored;
}

export const outbox = new SavedStore<Outbox>("barbu.pad_edits", {}, upgradeWrites);

export const hasWaiting = (id: string): boolean => id in outbox.value;
