import type { RulesPage } from "../api/types";
import { t } from "../i18n";
import { Problem } from "../ui/controls";
import { outbox, type PadClient } from "./client";
import { type Edit, entryOf, fateOf, placeOf } from "./edits";
import type { Entry, PadState } from "./types";
import { entryName, shareText } from "./words";

interface WaitingProps {
  client: PadClient;
  pad: PadState;
  page: RulesPage;
  edits: Edit[];
  onEdit(edit: Edit): void;
}

/** What this device holds that the server does not: unsent, refused, or at odds with another's. */
export function Waiting({ client, pad, page, edits, onEdit }: WaitingProps) {
  const shares = (entry: Entry | null) => (
    <ul class="shares small">
      {entry ? (
        pad.players.map((name, seat) => (
          <li key={seat}>
            <b>{name}</b> {shareText(entry, pad, seat)}
          </li>
        ))
      ) : (
        <li>{t("pad.undone")}</li>
      )}
    </ul>
  );
  const isBlocked = edits.some((edit) => edit.problem || fateOf(pad, edit) === "clash");
  return (
    <div class="stack waiting-edits" role="status">
      {edits.map((edit, place) => {
        const clashes = fateOf(pad, edit) === "clash";
        const theirs = entryOf(pad.deals[placeOf(pad, edit)]);
        const number = edit.index === null ? "" : `${edit.index + 1}. `;
        return (
          <section key={edit.key} class="sheet paper stack waiting">
            <h2>
              {number}
              {entryName(edit.entry, page)}{" "}
              {!clashes && !edit.problem && <em class="tag">{t("pad.waiting")}</em>}
            </h2>
            {clashes && <strong>{t("pad.yours")}</strong>}
            {shares(edit.entry)}
            <Problem reason={edit.problem} />
            {clashes && (
              <>
                <p class="bad">
                  <strong>{t("pad.clash")}</strong> {theirs && entryName(theirs, page)}
                </p>
                {shares(theirs)}
              </>
            )}
            {!clashes && !edit.problem && (
              <p class="muted small">
                {t(place && isBlocked ? "pad.behind" : outbox.isKept ? "pad.kept" : "pad.not_kept")}
              </p>
            )}
            <div class="buttons">
              <button type="button" class="button" onClick={() => client.discard(edit.key)}>
                {t(clashes ? "pad.keep_theirs" : "app.remove")}
              </button>
              <button
                type="button"
                class="button"
                onClick={() => (clashes ? client.insist(edit) : onEdit(edit))}
              >
                {t(clashes ? "pad.use_mine" : "pad.correct")}
              </button>
            </div>
          </section>
        );
      })}
    </div>
  );
}
