import { useEffect, useState } from "preact/hooks";
import { type PadState, said } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Button, Dialog, offerUndo, Problem, SureButton } from "../../../shared/ui";
import { Breakdown } from "../../scores/Breakdown";
import { scoresOf } from "../Board";
import {
  byPlayer,
  bySeat,
  type DealDraft,
  type Draft,
  type Entry,
  type FreeEntry,
  type RowId,
  rowOf,
} from "../entries";
import type { PadProps } from "../props";
import { turnAt } from "../turns";
import { entryName } from "../words";
import { DealForm } from "./DealForm";
import { begunIn, keepDraft, savingDraft } from "./drafts";
import { FreeForm } from "./FreeForm";

/** Shows, enters, corrects or undoes one row. An id that the pad lacks makes a new free row. */
export function RowDialog(props: PadProps & { row: RowId }) {
  const { client, pad, page, waiting, canWrite, row, onClose } = props;
  const stored = rowOf(pad, row);
  const isWaiting = waiting.some((each) => each.row === row);
  // The dialog follows the pad until its form opens. From then on, `over` is what it replaces.
  const [form, setForm] = useState<{ over: Entry | null; draft?: Draft } | null>(() => {
    const begun = begunIn(pad.id, "dialog");
    if (begun?.row === row && canWrite) return begun;
    return stored?.kind === "deal" && !isWaiting ? null : { over: client.writer.seenAt(row) };
  });
  useEffect(() => () => keepDraft(pad.id, "dialog"), []);
  const seen = form ? form.over : client.writer.seenAt(row);
  const draft = form?.draft && bySeat(pad, form.draft);
  const onChange = (typed: Draft) => {
    const begun = { row, over: seen, draft: byPlayer(pad, typed) };
    setForm(begun);
    keepDraft(pad.id, "dialog", begun);
  };
  const entered = bySeat(pad, seen);
  const turn = typeof row === "number" ? turnAt(pad, waiting, row) : undefined;
  const save = async (entry: Entry | null) => {
    await savingDraft(pad.id, "dialog", () => client.save(row, entry, seen));
    onClose();
  };
  const name = entered ? entryName(entered, page) : t(turn ? "pad.gap" : "pad.free_row");
  const remove = async () => {
    await save(null);
    offerUndo(`${row}`, t("pad.removed", { name }), () => client.putBack(row, seen, null));
  };
  const undo = canWrite && entered && stored && (
    <SureButton icon="undo" question={t("pad.undo_sure")} act={remove}>
      {t("pad.undo")}
    </SureButton>
  );
  const seating = pad.player_ids.join();
  return (
    <Dialog title={typeof row === "number" ? `${row + 1}. ${name}` : name} onClose={onClose}>
      {!form && stored?.kind !== "deal" && <p>{t("pad.undone")}</p>}
      {!form && stored?.kind === "deal" && (
        <>
          <Breakdown
            scores={scoresOf(pad)}
            result={{ ...stored, out: outOf(stored, pad), by_suit: [] }}
          />
          {canWrite && (
            <Button icon="pen" class="primary" onClick={() => setForm({ over: seen })}>
              {t("pad.correct")}
            </Button>
          )}
          {undo}
        </>
      )}
      {form && turn && (
        <DealForm
          key={seating}
          {...{ pad, page, turn, onChange }}
          draft={draft as DealDraft | undefined}
          entered={entered && "contract" in entered ? entered : undefined}
          onSave={save}
        />
      )}
      {form && typeof row === "number" && !turn && <Problem reason={said("move.game_over")} />}
      {form && typeof row === "string" && (
        <FreeForm
          key={seating}
          pad={pad}
          entry={(draft ?? entered ?? undefined) as FreeEntry | undefined}
          onChange={onChange}
          onSave={save}
        >
          {undo}
        </FreeForm>
      )}
    </Dialog>
  );
}

const outOf = (row: { contract: string; order: number[] }, pad: PadState) =>
  pad.forms[row.contract]?.places ? row.order : null;
