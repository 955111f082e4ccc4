import type { DealResult, RulesPage, StartedTable } from "../backend";
import { reviewPath } from "../coach/paths";
import { useRoom } from "../friends/room";
import { t } from "../i18n";
import { contractOf } from "../rules/words";
import { Breakdown } from "../scores/Breakdown";
import { nameOf } from "../scores/words";
import { Dialog, Link } from "../ui";
import { LastTrick } from "./Trick";
import { hasReview } from "./words";

interface SummaryProps {
  table: StartedTable;
  page: RulesPage;
  result: DealResult;
  onClose(): void;
}

/** Who scored what, and why. */
export function DealSummary({ table, page, result, onClose }: SummaryProps) {
  const isLast = table.deals.length === table.deal_count;
  const origin = table.occasion?.origin;
  const stoppedEarly = !result.out && table.deal.cards_left.some((left) => left > 0);
  const { people } = useRoom();
  const readers = table.seat === null ? people.map(({ seat }) => seat) : [table.seat];
  return (
    <Dialog
      title={contractOf(page, result.contract)?.name ?? ""}
      action={t(origin ? "review.show" : isLast ? "summary.see_result" : "summary.next")}
      onClose={onClose}
    >
      <p class="muted">
        {t("summary.over", { deal: table.deals.length, all: table.deal_count })}{" "}
        {stoppedEarly && t("summary.stopped_early")}
      </p>
      <Breakdown scores={table} result={result} withTotals />
      {typeof origin?.score === "number" && (
        <p>{t("review.scored_then", { points: origin.score })}</p>
      )}
      {hasReview(table) &&
        readers.map((seat) => (
          <Link
            key={seat}
            icon="chart"
            to={reviewPath(table.id, seat, table.deals.length - 1)}
            class="quiet-link"
          >
            {seat === table.seat
              ? t("review.open_deal")
              : t("passing.review", { name: nameOf(table, seat) })}
          </Link>
        ))}
      {table.deal.tricks && (
        <details class="more" open={stoppedEarly}>
          <summary>{t("summary.last_trick")}</summary>
          <div class="stack">
            <LastTrick table={table} />
          </div>
        </details>
      )}
    </Dialog>
  );
}
