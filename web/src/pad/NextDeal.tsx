import { useState } from "preact/hooks";
import type { RulesPage } from "../api/types";
import { CardName } from "../cards/Card";
import { form, t } from "../i18n";
import { contractOf } from "../table/words";
import type { PadClient } from "./client";
import { DealForm } from "./DealForm";
import type { Edit } from "./edits";
import type { PadState, Turn } from "./types";

/** The next deal that nobody has entered, allowing for the entries that wait on this device. */
export function nextTurn(pad: PadState, waiting: Edit[]): Turn | undefined {
  const gaps = pad.deals.flatMap((row) => (row.kind === "gap" ? [row] : []));
  const turn = [...gaps, ...pad.to_come].find(({ index }) =>
    waiting.every((e) => e.index !== index),
  );
  if (!turn || pad.is_over) return undefined;
  const seats = pad.players.length;
  const unsent = waiting.flatMap(({ entry, index }) => {
    const due = pad.to_come.find((each) => each.index === index);
    return due && "contract" in entry ? [{ entry, due }] : [];
  });
  // The first entry fixes who declares, even before the server has it.
  const [first] = unsent;
  const shift = first && turn.is_declarer_free ? first.entry.declarer - first.due.declarer : 0;
  const moved = (seat: number) => (seat + shift + seats) % seats;
  const choices = [...turn.choices];
  for (const { entry } of pad.order === "choice" ? unsent : []) {
    const slot = entry.declarer === moved(turn.declarer) ? choices.indexOf(entry.contract) : -1;
    if (slot >= 0 && choices.length > 1) choices.splice(slot, 1);
  }
  return {
    ...turn,
    declarer: moved(turn.declarer),
    dealer: moved(turn.dealer),
    compulsory: turn.compulsory.map(moved),
    is_declarer_free: turn.is_declarer_free && !first,
    choices,
  };
}

interface NextDealProps {
  client: PadClient;
  pad: PadState;
  page: RulesPage;
  turn: Turn | undefined;
}

export function NextDeal({ client, pad, page, turn: due }: NextDealProps) {
  // A form that has been touched stays, even if somebody else enters that deal meanwhile.
  const [touched, setTouched] = useState<Turn | null>(null);
  const [fresh, setFresh] = useState(0);
  const turn = touched && touched.index !== due?.index ? touched : due;
  if (!turn) return null;
  const isOvertaken = turn !== due && !client.awaited.value;
  const startAfresh = () => {
    setTouched(null);
    setFresh(fresh + 1);
  };
  const fixed = pad.order === "fixed" ? contractOf(page, turn.choices[0] ?? null) : undefined;
  const progress = t("table.deal_of", { deal: turn.index + 1, all: pad.deal_count });
  return (
    <section class="sheet paper stack next-deal" data-deal={turn.index}>
      <header aria-live="polite">
        <h2>{fixed?.name ?? progress}</h2>
        {fixed && <span class="muted">{progress}</span>}
      </header>
      {turn.index === 0 && <Preparation pad={pad} />}
      {isOvertaken && (
        <p class="problem" role="alert">
          {t("pad.overtaken")}
          <button type="button" class="button" onClick={startAfresh}>
            {t("pad.keep_theirs")}
          </button>
        </p>
      )}
      {client.token ? (
        <DealForm
          key={`${turn.index} ${fresh}`}
          {...{ pad, page, turn }}
          onTouch={() => setTouched(turn)}
          onSave={async (entry) => {
            await client.save({ entry, index: turn.index, over: null });
            startAfresh();
            scrollTo(0, 0);
          }}
        />
      ) : (
        <Roles pad={pad} page={page} turn={turn} />
      )}
    </section>
  );
}

export function Preparation({ pad }: { pad: Pick<PadState, "deck" | "removed" | "players"> }) {
  const { deck, removed, players } = pad;
  const params = { cards: deck + removed.length, size: deck / players.length };
  return (
    <p class="preparation">
      {t("pad.deck", params)}{" "}
      {removed.length > 0 && (
        <strong>
          {t("pad.take_out")} <span class="unseen">{form("card_name", removed)}</span>
          {removed.map((card) => (
            <span key={card} class="removed" aria-hidden="true">
              <CardName card={card} />
            </span>
          ))}
        </strong>
      )}
    </p>
  );
}

function Roles({ pad, page, turn }: { pad: PadState; page: RulesPage; turn: Turn }) {
  if (turn.is_declarer_free) return <p class="muted">{t("pad.not_begun")}</p>;
  const names = [...new Set(turn.choices)].map((id) => contractOf(page, id)?.name);
  const isChoice = pad.order === "choice";
  return (
    <p class="roles">
      {t("pad.deals", { name: pad.players[turn.dealer] })}{" "}
      <strong>
        {t(isChoice ? "pad.picks" : "pad.leads", { name: pad.players[turn.declarer] })}
      </strong>{" "}
      {isChoice && t("pad.left", { names })}
    </p>
  );
}
