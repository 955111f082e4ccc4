// The edits that a device holds and the server does not. Their entries go by player, not by seat.
import type { PadState, RowWrite } from "../../../backend";
import { newId } from "../../../shared/ids";
import {
  byPlayer,
  bySeat,
  declarerOf,
  type Entry,
  entryOf,
  isSame,
  placeOf,
  type RowId,
  rowOf,
  turnsOf,
} from "../entries";

/** What the user last meant one row to be. A row has at most one edit. */
export interface Edit {
  row: RowId;
  /** It is null to undo the row. */
  entry: Entry | null;
  /** The user saw this in the row, and the edit may replace nothing else. */
  over: Entry | null;
  /** Edits are sorted by this: a deal's index or, for a free row, half-way between two deals. */
  position: number;
  /** Such an edit only takes back a write that may have arrived, so it yields to any other. */
  isWithdrawn?: boolean;
}

/** One request. The server counts an `id` once, so it is repeated as it is until it is answered. */
export interface Write {
  row: RowId;
  entry: Entry | null;
  rev: number;
  /** This is the row's place. */
  n: number;
  id: string;
  /** An undo has no body. */
  body?: RowWrite;
}

export interface Unsent {
  edits: Edit[];
  write?: Write;
  /** This is the pad's latest `rev` that any tab saw. One that is behind cannot judge the edits. */
  rev: number;
}

export const storedAt = (pad: PadState, row: RowId): Entry | null =>
  byPlayer(pad, entryOf(rowOf(pad, row)));

type Meant = Pick<Edit, "row" | "entry"> & Partial<Pick<Edit, "over">>;

const turnOf = (pad: PadState, row: RowId) => turnsOf(pad).find(({ index }) => index === row);

/**
 * Gives an edit's entry by seat, with the declarer whose turn it is by now. It keeps its own
 * declarer if the user chose who began, or if it is a new deal that may date from before people
 * moved.
 */
export function asSent(pad: PadState, { row, entry, over }: Meant): Entry | null {
  const [seated, turn] = [bySeat(pad, entry), turnOf(pad, row)];
  if (!seated || "name" in seated || !turn) return seated;
  const keepsOwn = turn.is_declarer_free
    ? declarerOf(entry) !== declarerOf(over)
    : !over && pad.seatings.length > 0;
  return keepsOwn ? seated : { ...seated, declarer: turn.declarer };
}

export function isStored(pad: PadState, edit: Meant): boolean {
  const [stored, wanted] = [entryOf(rowOf(pad, edit.row)), asSent(pad, edit)];
  return isSame(stored, wanted) && declarerOf(stored) === declarerOf(wanted);
}

export function statusOf(pad: PadState, edit: Edit): "done" | "due" | "clash" {
  if (isStored(pad, edit)) return "done";
  const stored = storedAt(pad, edit.row);
  const bothChoseWhoBegan =
    turnOf(pad, edit.row)?.is_declarer_free &&
    edit.entry &&
    new Set([stored, edit.over, edit.entry].map(declarerOf)).size === 3;
  if (isSame(stored, edit.over) && !bothChoseWhoBegan) return "due";
  return edit.isWithdrawn ? "done" : "clash";
}

/** Sorts edits by deal. Undoings go first, since they may free a contract for another row. */
export const inOrder = (edits: Edit[]): Edit[] =>
  edits.toSorted((a, b) => Number(!!a.entry) - Number(!!b.entry) || a.position - b.position);

export function positionOf(pad: PadState, edits: Edit[], row: RowId): number {
  if (typeof row === "number") return row;
  const entered = pad.deals.filter(({ kind }) => kind !== "free").length;
  return Math.max(entered - 1, ...edits.map(({ position }) => Math.floor(position))) + 0.5;
}

export function writeFor(pad: PadState, edit: Edit): Write {
  const { row, entry } = edit;
  const identity = typeof row === "string" ? { id: row } : {};
  const body = entry ? { ...asSent(pad, edit), ...identity } : undefined;
  return { row, entry, rev: pad.rev, n: placeOf(pad, row), id: newId(), body };
}
