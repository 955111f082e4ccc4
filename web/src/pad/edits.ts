// What a device holds that the server does not. Entries here are by player, not by seat. Pure.
import type { PadState, RowWrite } from "../backend";
import {
  byPlayer,
  bySeat,
  type Entry,
  entryOf,
  isSame,
  placeOf,
  type RowId,
  rowOf,
  turnsOf,
} from "./entries";

/** What the user last meant one row to be. A row has at most one edit. */
export interface Edit {
  row: RowId;
  /** Null to undo the row. */
  entry: Entry | null;
  /** What its writer saw there. It replaces nothing else. */
  over: Entry | null;
  /** A deal's index; for a free row, half-way between the deals around it. */
  position: number;
  /** It only takes back a write that may have arrived, so it yields to anybody else's. */
  isWithdrawn?: boolean;
}

/** One request. The server counts an `id` once, so it is repeated as it is until it is answered. */
export interface Write {
  row: RowId;
  entry: Entry | null;
  rev: number;
  /** The row's place. */
  n: number;
  id: string;
  /** None for an undo. */
  body?: RowWrite;
}

export interface Unsent {
  edits: Edit[];
  write?: Write;
  /** The pad's latest `rev` that was seen. A tab that is behind it cannot judge these edits. */
  rev: number;
}

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

export const storedAt = (pad: PadState, row: RowId): Entry | null =>
  byPlayer(pad, entryOf(rowOf(pad, row)));

/** By seat, and with the declarer whose turn it is by now. */
export function asSent(pad: PadState, { row, entry }: Pick<Edit, "row" | "entry">): Entry | null {
  const seated = bySeat(pad, entry);
  const turn = turnsOf(pad).find(({ index }) => index === row);
  const isSettled = seated && "contract" in seated && turn && !turn.is_declarer_free;
  return isSettled ? { ...seated, declarer: turn.declarer } : seated;
}

export function isStored(pad: PadState, edit: Pick<Edit, "row" | "entry">): boolean {
  const declarerOf = (entry: Entry | null) => entry && "contract" in entry && entry.declarer;
  const [stored, wanted] = [entryOf(rowOf(pad, edit.row)), asSent(pad, edit)];
  return isSame(stored, wanted) && declarerOf(stored) === declarerOf(wanted);
}

export function statusOf(pad: PadState, edit: Edit): "done" | "due" | "clash" {
  if (isStored(pad, edit)) return "done";
  if (isSame(storedAt(pad, edit.row), edit.over)) return "due";
  return edit.isWithdrawn ? "done" : "clash";
}

/** In deal order, but what is undone goes first, since it may free a contract for another row. */
export const inOrder = (edits: Edit[]): Edit[] =>
  edits.toSorted((a, b) => Number(!!a.entry) - Number(!!b.entry) || a.position - b.position);

export function positionOf(pad: PadState, edits: Edit[], row: RowId): number {
  if (typeof row === "number") return row;
  const entered = pad.deals.filter(({ kind }) => kind !== "free").length;
  return Math.max(entered - 1, ...edits.map(({ position }) => Math.floor(position))) + 0.5;
}

export function writeFor(pad: PadState, edit: Edit): Write {
  const { row, entry } = edit;
  const identity = typeof row === "string" ? { id: row } : { leaves_gaps: true };
  const body = entry ? { ...asSent(pad, edit), ...identity } : undefined;
  return { row, entry, rev: pad.rev, n: placeOf(pad, row), id: newId(), body };
}
