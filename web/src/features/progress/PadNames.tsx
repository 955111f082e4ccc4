// A pad does not know which of its players holds the phone, so the reader is asked.
import type { Figures } from "../../backend";
import { t } from "../../shared/i18n";
import { distinctNames } from "../../shared/names";
import { settings } from "../../shared/settings";
import { Button } from "../../shared/ui";
import { dayOf } from "./Trend";

const MOST_REMEMBERED = 200;

export function ownNames() {
  const { ownNames, othersNames } = settings.value;
  return { own: ownNames, others: othersNames };
}

/** A name goes on one list and off the other, so the latest answer holds. */
function remember(own: string[], others: string[]): void {
  const { ownNames, othersNames } = settings.value;
  const joined = (added: string[], known: string[], dropped: string[]) =>
    distinctNames([...dropped, ...added, ...known])
      .slice(distinctNames(dropped).length)
      .slice(0, MOST_REMEMBERED);
  settings.patch({
    ownNames: joined(own, ownNames, others),
    othersNames: joined(others, othersNames, own),
  });
}

export function SeatQuestion(question: NonNullable<Figures["question"]>) {
  const { names } = question;
  const but = (own: string) => names.filter((name) => name !== own);
  return (
    <div class="next-step stack">
      <h3>{t("figures.who")}</h3>
      <p>{t("figures.who_help", { day: dayOf(question) })}</p>
      <div class="buttons">
        {names.map((name) => (
          <Button key={name} class="primary" onClick={() => remember([name], but(name))}>
            {name}
          </Button>
        ))}
        <Button onClick={() => remember([], names)}>{t("figures.nobody")}</Button>
      </div>
    </div>
  );
}

export function PadNames({ figures: { pad_names, nameless_pads } }: { figures: Figures }) {
  const hasNames = pad_names.length > 0;
  const forget = () => settings.patch({ ownNames: [], othersNames: [] });
  return (
    <>
      {(hasNames || settings.value.othersNames.length > 0) && (
        <p class="row spread muted small">
          {hasNames
            ? t("figures.known_as", { names: distinctNames(pad_names) })
            : t("figures.left_out")}
          <Button onClick={forget}>{t("figures.change")}</Button>
        </p>
      )}
      {nameless_pads > 0 && (
        <p class="muted small">{t("figures.nameless", { count: nameless_pads })}</p>
      )}
    </>
  );
}
