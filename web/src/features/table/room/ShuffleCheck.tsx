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
  const dealsThat = (verdict: string) =>
    (value ?? []).flatMap((each, index) => (each === verdict ? [index + 1] : []));
  return (
    <div class="stack">
      <p>{t("shuffles.help")}</p>
      <Problem reason={problem} retry={reload} />
      {(Object.keys(TONES) as Verdict[]).map((verdict) => {
        const deals = dealsThat(verdict);
        return (
          deals.length > 0 && (
            <p key={verdict} class={TONES[verdict]}>
              <strong>{t(`shuffles.${verdict}`, { deals, count: deals.length })}</strong>
            </p>
          )
        );
      })}
      {table.commitment && !table.is_over && (
        <p class="muted">
          {t("shuffles.present")} <code class="commitment">{table.commitment}</code>
        </p>
      )}
    </div>
  );
}
