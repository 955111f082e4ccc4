// An edit remembers what it was made over, so that it never replaces what its writer has not seen.
import type { Message } from "../i18n";
import type { Entry, PadState, Row } from "./types";

export interface Edit {
  key: string;
  entry: Entry;
  /** The deal's index; null for a free row. */
  index: number | null;
  over: Entry | null;
  /** Where it was last sent, in case only the reply was lost. */
  sentTo?: number;
  problem?: Message;
}

export function entryOf(row: Row | undefined): Entry | null {
  if (row?.kind === "free") return { name: row.name, points: row.points };
  if (row?.kind !== "deal") return null;
  const { contract, declarer, counts, order, doubles } = row;
  return { contract, declarer, counts, order, doubles };
}

function essence(entry: Entry | null): string {
  if (!entry || "name" in entry) return JSON.stringify([entry?.name.normalize(), entry?.points]);
  const { contract, declarer, counts, order, doubles } = entry;
  const inOrder = [Object.entries(counts).sort(), [...doubles].sort()];
  return JSON.stringify([contract, declarer, order, inOrder]);
}

export const isSame = (one: Entry | null, other: Entry | null): boolean =>
  essence(one) === essence(other);

/** Rows move up when a free row is removed, so an edit looks for its own each time. */
export function placeOf({ deals }: Pick<PadState, "deals">, edit: Edit): number {
  const holds = (place = -1, entry: Entry | null) => entry && isSame(entryOf(deals[place]), entry);
  if (edit.index === null && holds(edit.sentTo, edit.entry)) return edit.sentTo ?? 0;
  const place = deals.findIndex((row, at) =>
    row.kind === "free" ? holds(at, edit.over) : row.index === edit.index,
  );
  return place < 0 ? deals.length : place;
}

export function fateOf(pad: Pick<PadState, "deals">, edit: Edit): "done" | "due" | "clash" {
  const present = entryOf(pad.deals[placeOf(pad, edit)]);
  if (isSame(present, edit.entry)) return "done";
  return isSame(present, edit.over) ? "due" : "clash";
}
