import type { DealResult, RulesPage, TableState } from "../api/types";
import { reviewPath } from "../coach/paths";
import { capitalised, plain, signed, t } from "../i18n";
import { Link } from "../router";
import { LastTrick } from "../table/Trick";
import { contractOf, hasReview, nameOf, takenInWords, tone } from "../table/words";
import { Avatar } from "../ui/Avatar";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import type { Scores } from "./standings";

interface SummaryProps {
  table: TableState;
  page: RulesPage;
  result: DealResult;
  onClose(): void;
}

/** Who scored what, and why. */
export function DealSummary({ table, page, result, onClose }: SummaryProps) {
  const isLast = table.deals.length === table.deal_count;
  const origin = table.occasion?.origin;
  const stoppedEarly = !result.out && table.deal.cards_left.some((left) => left > 0);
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
      {hasReview(table) && table.seat !== null && (
        <Link to={reviewPath(table.id, table.seat, table.deals.length - 1)} class="quiet-link">
          <Icon name="chart" />
          {t("review.open_deal")}
        </Link>
      )}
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

interface BreakdownProps {
  scores: Scores;
  result: DealResult;
  withTotals?: boolean;
}

export function Breakdown({ scores, result, withTotals }: BreakdownProps) {
  return (
    <table class="summary">
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{t("home.players")}</span>
          </th>
          <th scope="col">{t("board.deal")}</th>
          {withTotals && <th scope="col">{t("board.total")}</th>}
        </tr>
      </thead>
      <tbody>
        {scores.players.map((player, seat) => {
          const score = result.scores[seat] ?? 0;
          return (
            <tr key={seat} class={seat === scores.seat ? "current" : undefined}>
              <th scope="row">
                <div class="summary-who">
                  <Avatar player={player} />
                  <div>
                    <strong>{player.name}</strong>
                    <ul>
                      {reasons(scores, result, seat).map(([text, points], line) => (
                        <li key={line}>
                          {capitalised(text)}{" "}
                          {points !== null && <b class="number">{signed(points)}</b>}
                        </li>
                      ))}
                    </ul>
                  </div>
                </div>
              </th>
              <td class={`number deal-score ${tone(scores, score)}`}>{signed(score)}</td>
              {withTotals && <td class="number">{plain(scores.totals[seat] ?? 0)}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

type Reason = [text: string, points: number | null];

function reasons(scores: Scores, result: DealResult, seat: number): Reason[] {
  const raw = result.raw[seat] ?? 0;
  const lines = (result.taken[seat] ?? []).map(
    (taken): Reason => [takenInWords(taken), taken.points],
  );
  if (result.out) {
    const place = result.out.indexOf(seat) + 1;
    lines.push([place ? t("price.place", { place }) : t("summary.not_out"), raw || null]);
  }
  if (!lines.length) lines.push([t("summary.nothing"), null]);
  if (result.sweeper === seat) lines.push([t("summary.sweep"), raw]);

  const own = result.settlements.filter(({ by, of }) => by === seat || of === seat);
  if (own.length && lines.length > 1) lines.push([t("summary.raw"), raw]);
  for (const { by, of, points } of own) {
    const name = nameOf(scores, by === seat ? of : by);
    if (by === seat) lines.push([t("summary.doubled", { name }), points]);
    else lines.push([t("summary.doubled_by", { name }), -points]);
  }
  return lines;
}
