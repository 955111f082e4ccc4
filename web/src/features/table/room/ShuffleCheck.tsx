import "./room.css";
import type { StartedTable } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Problem, useLoaded } from "../../../shared/ui";
import { checkShuffles, type Verdict } from "./shuffles";

const TONES: Record<Verdict, string> = { kept: "good", broken: "bad", unseen: "muted" };

export function ShuffleCheck({ table }: { table: StartedTable }) {
  const { value, problem, reload } = useLoaded(
    table.id,
    () => checkShuffles(table.id),
    `${table.deals.length}`,
  );
  const verdicts = (Object.keys(TONES) as Verdict[]).flatMap((verdict) => {
    const deals = (value ?? []).flatMap((each, index) => (each === verdict ? [index + 1] : []));
    return deals.length ? [{ verdict, deals, count: deals.length }] : [];
  });
  return (
    <div class="stack">
      <p>{t("shuffles.help")}</p>
      <Problem reason={problem} retry={reload} />
      {verdicts.map((each) => (
        <p key={each.verdict} class={TONES[each.verdict]}>
          <strong>{t(`shuffles.${each.verdict}`, each)}</strong>
        </p>
      ))}
      {table.commitment && !table.is_over && (
        <p class="muted">
          {t("shuffles.present")} <code class="commitment">{table.commitment}</code>
        </p>
      )}
    </div>
  );
}
