// Finds and compares the rows of a pad.
import type { DealRow, FreeRow, PadState, Turn } from "../../backend";

export type Row = PadState["deals"][number];
export type Played = Pick<DealRow, "contract" | "declarer" | "counts" | "order" | "doubles">;
export type FreeEntry = Pick<FreeRow, "name" | "points">;
export type Entry = Played | FreeEntry;

/** A deal as far as its form has been filled in. A null is an answer that is still missing. */
export interface DealDraft extends Partial<Pick<Played, "contract" | "doubles">> {
  /** Who was declaring when the doubles were ticked. In the first deal, it is the user's choice. */
  declarer?: number;
  counts: Record<string, (number | null)[]>;
  order: (number | null)[];
}

export type Draft = DealDraft | FreeEntry;

/** Names a row by its deal's index, or a free row by its id. Unlike a place, it never changes. */
export type RowId = number | string;

export const idOf = (row: Row): RowId => (row.kind === "free" ? row.id : row.index);

export const rowOf = (pad: PadState, id: RowId): Row | undefined =>
  pad.deals.find((row) => idOf(row) === id);

export const turnsOf = (pad: PadState): Turn[] => [
  ...pad.deals.filter((row) => row.kind !== "free"),
  ...pad.to_come,
];

/** Gives a row's place on the pad. A new row goes last, after room for any deals that it skips. */
export function placeOf(pad: PadState, id: RowId): number {
  const place = pad.deals.findIndex((row) => idOf(row) === id);
  if (place >= 0) return place;
  const freeRows = pad.deals.filter((row) => row.kind === "free").length;
  return typeof id === "number" ? id + freeRows : pad.deals.length;
}

export function entryOf(row: Row | undefined): Entry | null {
  if (row?.kind === "free") return { name: row.name, points: row.points };
  if (row?.kind !== "deal") return null;
  const { contract, declarer, counts, order, doubles } = row;
  return { contract, declarer, counts, order, doubles };
}

function comparable(entry: Entry | null): string {
  if (!entry || "name" in entry) return JSON.stringify([entry?.name.normalize(), entry?.points]);
  const { contract, counts, order, doubles } = entry;
  return JSON.stringify([contract, order, Object.entries(counts).sort(), [...doubles].sort()]);
}

/** Compares two entries but for their declarers, who change when the pad's order is corrected. */
export const isSame = (one: Entry | null, other: Entry | null): boolean =>
  comparable(one) === comparable(other);

/** Puts players' ids in place of seats, so that an entry stays true if they change places. */
export const byPlayer = <T extends Draft | null>(pad: PadState, entry: T): T =>
  renumbered(entry, pad.player_ids);

/** The reverse of `byPlayer`. */
export const bySeat = <T extends Draft | null>(pad: PadState, entry: T): T =>
  renumbered(
    entry,
    pad.player_ids.map((_, id) => pad.player_ids.indexOf(id)),
  );

export const declarerOf = (entry?: Entry | null): number | undefined =>
  entry && "contract" in entry ? entry.declarer : undefined;

function renumbered<T extends Draft | null>(entry: T, newNumbers: number[]): T {
  if (!entry) return entry;
  const now = (old?: number | null) => newNumbers[old ?? -1] ?? old;
  const moved = (values: unknown[]) => values.map((_, n) => values[newNumbers.indexOf(n)]);
  if ("name" in entry) return { ...entry, points: moved(entry.points) };
  const counts = Object.entries(entry.counts).map(([item, row]) => [item, moved(row)]);
  return {
    contract: entry.contract,
    declarer: now(entry.declarer),
    counts: Object.fromEntries(counts),
    order: entry.order.map(now),
    doubles: entry.doubles?.map((pair) => pair.map(now)),
  } as T;
}
