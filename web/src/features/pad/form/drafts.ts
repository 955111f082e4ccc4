// Keeps what has been typed into a pad's forms but not saved, so that it survives a reload.

import type { PadState } from "../../../backend";
import { SavedStore } from "../../../shared/store";
import { bySeat, type Draft, type Entry, isSame, type RowId } from "../entries";
import type { PadWriter } from "../sync/writer";

const MOST_KEPT = 40;

/** A row that is being written. It has players' ids, so it stays true if they change places. */
export interface Begun {
  row: RowId;
  /** What the row held when the form was opened. */
  over: Entry | null;
  draft: Draft;
}

/** A pad has two forms: the next deal's, and the dialog that corrects a row or adds a free one. */
type FormName = "next" | "dialog";

/** This is a stored format. The latest draft comes first. */
const saved = new SavedStore<{ drafts: (Begun & { pad: string; form: FormName })[] }>(
  "barbu.pad_drafts",
  { drafts: [] },
  ({ drafts }) => ({ drafts: drafts.map((each) => ({ ...each, draft: upgraded(each.draft) })) }),
);

/** A free row's points were once kept as the digits and the sign that had been typed. */
function upgraded(
  draft: Draft | { name: string; amounts: { digits: string; isMinus: boolean }[] },
) {
  if (!("amounts" in draft)) return draft;
  const points = draft.amounts.map(({ digits, isMinus }) => (isMinus ? -digits : +digits) || 0);
  return { name: draft.name, points };
}

export const begunIn = (pad: string, form: FormName): Begun | undefined =>
  saved.value.drafts.find((each) => each.pad === pad && each.form === form);

/** Stores a form's draft or, without `begun`, forgets it. */
export function keepDraft(pad: string, form: FormName, begun?: Begun): void {
  const others = saved.value.drafts.filter((each) => each.pad !== pad || each.form !== form);
  const drafts = begun ? [{ ...begun, pad, form }, ...others] : others;
  saved.patch({ drafts: drafts.slice(0, MOST_KEPT) });
}

/** Hides the draft while `save` runs, or a reload would bring back both it and the saved entry. */
export async function savingDraft(pad: string, form: FormName, save: () => Promise<void>) {
  const begun = begunIn(pad, form);
  keepDraft(pad, form);
  try {
    await save();
  } catch (error) {
    keepDraft(pad, form, begunIn(pad, form) ?? begun);
    throw error;
  }
}

/** Forgets the drafts of rows that have been written since, and says whether there were any. */
export function dropOvertaken(writer: PadWriter): boolean {
  const overtaken = saved.value.drafts.filter(
    ({ pad, row, over }) => pad === writer.pad.value.id && !isSame(writer.seenAt(row), over),
  );
  for (const { pad, form } of overtaken) keepDraft(pad, form);
  return overtaken.length > 0;
}

/** Hands the next deal's draft to a copy of the pad, whose players' ids are their present seats. */
export function passDraftOn(pad: PadState, copyId: string): void {
  const begun = begunIn(pad.id, "next");
  keepDraft(copyId, "next", begun && { ...begun, draft: bySeat(pad, begun.draft) });
  keepDraft(pad.id, "next");
}
