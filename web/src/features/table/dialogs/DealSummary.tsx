import type { DealResult } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Button, Dialog, Link } from "../../../shared/ui";
import { reviewPath } from "../../coach/paths";
import { contractOf } from "../../rules/words";
import { Breakdown } from "../../scores/Breakdown";
import { afterDeal } from "../../scores/standings";
import { nameOf } from "../../scores/words";
import { LastTrick } from "../felt/Trick";
import { noteResultsRead, unreadResults } from "../playback/seen";
import { useRoom } from "../room/room";
import { type GameProps, hasReview } from "../words";

interface SummaryProps extends GameProps {
  result: DealResult;
  onClose?(): void;
}

export function DealSummary({ table, page, result, onClose }: SummaryProps) {
  const index = table.deals.indexOf(result);
  const origin = table.occasion?.origin;
  const isOnTable = index === table.deal.index;
  const stoppedEarly = isOnTable && !result.out && table.deal.cards_left.some((left) => left > 0);
  const { people } = useRoom();
  const readers = table.seat === null ? people.map(({ seat }) => seat) : [table.seat];
  const later = unreadResults(table).filter((each) => each > index);
  const onward = index + 1 === table.deal_count ? "summary.see_result" : "summary.next";
  const close = (others: number[] = []) => {
    noteResultsRead(table, [index, ...others]);
    onClose?.();
  };
  return (
    <Dialog
      key={index}
      title={contractOf(page, result.contract)?.name ?? ""}
      action={t(origin ? "review.show" : later.length ? "summary.next_result" : onward)}
      onClose={() => close()}
    >
      <p class="muted">
        {t("summary.over", { deal: index + 1, all: table.deal_count })}{" "}
        {stoppedEarly && t("summary.stopped_early")}
      </p>
      <Breakdown scores={afterDeal(table, index)} result={result} withTotals />
      {typeof origin?.score === "number" && (
        <p>{t("review.scored_then", { points: origin.score })}</p>
      )}
      {hasReview(table) &&
        readers.map((seat) => (
          <Link key={seat} icon="chart" to={reviewPath(table.id, seat, index)} class="quiet-link">
            {seat === table.seat
              ? t("review.open_deal")
              : t("passing.review", { name: nameOf(table, seat) })}
          </Link>
        ))}
      {later.length > 1 && (
        <Button icon="skip" onClick={() => close(later)}>
          {t("summary.skip_results", { count: later.length })}
        </Button>
      )}
      {isOnTable && table.deal.tricks && (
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
