// Remembers which results and briefings this device has closed at each table. The others are shown
// on the player's return, however they were missed.
import type { DealResult, StartedTable } from "../../../backend";
import { SavedStore } from "../../../shared/store";

const TABLES_KEPT = 200;

interface Seen {
  /** The indexes of the deals whose results were read. */
  results: number[];
  /** The index of the last deal whose briefing was read. It is stored under this name. */
  lesson: number;
  /** In a slow game, the last event that was seen or told of. */
  seq?: number;
}

const seen = new SavedStore<Record<string, Seen>>("barbu.seen", {});

function note(id: string, change: Partial<Seen>): void {
  const { [id]: before, ...others } = seen.value;
  const kept = Object.fromEntries(Object.entries(others).slice(1 - TABLES_KEPT));
  seen.value = { ...kept, [id]: { results: [], lesson: -1, ...before, ...change } };
}

/** What happened before this device first came to the table was not missed. */
export function noteArrival({ id, deals, deal, seq, first_seq }: StartedTable): void {
  const known = seen.value[id];
  // The server may have gone back to a backup.
  if (known) note(id, { results: known.results.filter((index) => index < deals.length) });
  else {
    const isUnderWay = seq > first_seq && deal.contract !== null;
    note(id, { results: [...deals.keys()], lesson: isUnderWay ? deal.index : deal.index - 1 });
  }
}

export function noteResultsRead({ id }: StartedTable, indexes: number[]): void {
  note(id, { results: [...new Set([...(seen.value[id]?.results ?? []), ...indexes])] });
}

/** A watcher has none, and nor has a practice, whose earlier deals were never played. */
export function unreadResults(table: StartedTable): number[] {
  const { id, deals, seat, is_passed_round, occasion } = table;
  const read = seen.value[id]?.results;
  const isWatching = seat === null && !is_passed_round;
  if (!read || isWatching || occasion?.origin) return [];
  return [...deals.keys()].filter((index) => !read.includes(index));
}

export const firstUnreadResult = (table: StartedTable): DealResult | undefined =>
  table.deals[unreadResults(table)[0] ?? -1];

export const noteBriefingRead = ({ id, deal }: StartedTable) => note(id, { lesson: deal.index });

export const forgetBriefingRead = (id: string) => note(id, { lesson: -1, seq: 0 });

export const noteSeen = ({ id, seq }: StartedTable) => note(id, { seq });

export const lastSeen = ({ id }: StartedTable): number => seen.value[id]?.seq ?? 0;

export const isBriefingRead = ({ id, deal }: StartedTable): boolean =>
  seen.value[id]?.lesson === deal.index;
