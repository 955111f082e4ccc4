import { useState } from "preact/hooks";
import type { RulesPage } from "../api/types";
import { useAction } from "../api/useAction";
import { t } from "../i18n";
import { Breakdown } from "../scores/DealSummary";
import { Problem } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { scoresOf } from "./Board";
import type { PadClient } from "./client";
import { DealForm } from "./DealForm";
import { type Edit, entryOf, isSame, placeOf } from "./edits";
import { FreeForm } from "./FreeForm";
import type { Entry, PadState, Row, Turn } from "./types";
import { entryName } from "./words";

/** A row as it was when it was opened, an edit that waits, or with neither a new free row. */
export interface Opened {
  row?: Row;
  edit?: Edit;
}

interface RowDialogProps extends Opened {
  client: PadClient;
  pad: PadState;
  page: RulesPage;
  onClose(): void;
}

export function RowDialog({ client, pad, page, row, edit, onClose }: RowDialogProps) {
  const over = edit ? edit.over : entryOf(row);
  const entered = edit?.entry ?? over;
  const index = edit ? edit.index : row && row.kind !== "free" ? row.index : null;
  const [isEditing, setEditing] = useState(row?.kind !== "deal");
  const turns: Turn[] = [...pad.deals.filter((each) => each.kind !== "free"), ...pad.to_come];
  const turn = turns.find((each) => each.index === index);
  const save = async (entry: Entry) => {
    await client.save({ key: edit?.key, entry, index, over });
    onClose();
  };
  const name = entered ? entryName(entered, page) : t(turn ? "pad.gap" : "pad.free_row");
  const undo = over && !edit && (
    <Undo
      {...{ client, pad, onClose }}
      place={placeOf(pad, { key: "", entry: over, index, over })}
      over={over}
    />
  );
  const played = entered && "contract" in entered ? entered : undefined;
  return (
    <Dialog title={index === null ? name : `${index + 1}. ${name}`} onClose={onClose}>
      {row?.kind === "deal" && !isEditing && (
        <>
          <Breakdown scores={scoresOf(pad)} result={{ ...row, out: outOf(row, pad) }} />
          {client.token && (
            <button type="button" class="button primary" onClick={() => setEditing(true)}>
              <Icon name="pen" />
              {t("pad.correct")}
            </button>
          )}
          {client.token && undo}
        </>
      )}
      {isEditing && turn && <DealForm {...{ pad, page, turn }} entered={played} onSave={save} />}
      {isEditing && index === null && (
        <FreeForm
          players={pad.players}
          entered={entered && "name" in entered ? entered : undefined}
          startsMinus={pad.winner === "highest"}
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

type UndoProps = Omit<RowDialogProps, "page"> & { place: number; over: Entry };

function Undo({ client, pad, place, over, onClose }: UndoProps) {
  const [isAsking, setAsking] = useState(false);
  const { run, problem, isBusy } = useAction();
  const undo = () =>
    run(async () => {
      if (!isSame(entryOf(pad.deals[place]), over)) throw { code: "pad.overtaken", params: {} };
      await client.undo(place, pad.rev);
      onClose();
    });
  return (
    <>
      <Problem reason={problem} />
      <button
        type="button"
        class={isAsking ? "button bad undo" : "button undo"}
        aria-live="polite"
        disabled={isBusy}
        onClick={isAsking ? undo : () => setAsking(true)}
      >
        <Icon name="undo" />
        {t(isAsking ? "pad.undo_sure" : "pad.undo")}
      </button>
    </>
  );
}
