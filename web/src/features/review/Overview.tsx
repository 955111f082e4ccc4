import type { Review, RulesPage } from "../../backend";
import { capitalised, signed, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { Icon, Link, PageTitle, Segments } from "../../shared/ui";
import { reviewPath } from "../coach/paths";
import { amount, moveName, signedAmount } from "../coach/words";
import { GameQuality } from "../progress/Scale";
import { contractOf } from "../rules/words";
import { tone } from "../scores/words";
import { Leaks } from "./Leaks";
import { TryAgain } from "./TryAgain";

const PARTS = ["cards", "play", "rest", "result"] as const;

export function Overview({ review, page }: { review: Review; page: RulesPage }) {
  const { id, seat, players, deals, summary } = review;
  const done = deals.filter(({ lost }) => lost !== null).length;
  const nameOf = (contract?: string | null) => contractOf(page, contract)?.name ?? "…";
  const lost = Object.entries(summary.lost_by_contract).sort((a, b) => b[1] - a[1]);
  return (
    <>
      <header class="stack review-head">
        <PageTitle text={`${t("review.title")} · ${page.name}`} />
        <Segments
          label={t("review.whose")}
          options={[...players.keys()]}
          value={seat}
          name={(each) => <span class="ellipsis">{players[each]?.name}</span>}
          onChange={(each) => navigate(reviewPath(id, each), { replace: true })}
        />
        {review.is_done ? (
          <p role="status">
            {deals.length
              ? t("review.counts", { count: summary.mistakes, decisions: summary.decisions })
              : t("review.empty")}{" "}
            {summary.by_bot > 0 &&
              `${t("review.by_bot", { count: summary.by_bot, name: players[seat]?.name })} `}
            <span class="muted">{t("review.fair")}</span>
          </p>
        ) : (
          <label>
            {t("review.progress", { done, all: deals.length })}
            <progress max={deals.length} value={done || undefined} />
          </label>
        )}
      </header>
      <GameQuality review={review} />
      {done > 0 && (
        <section class="sheet paper stack">
          {summary.costliest.length > 0 && <h2>{t("review.costliest")}</h2>}
          {summary.costliest.map(({ deal, index, move, cost, options }) => {
            const isDoubling = options.some((option) => option.move.startsWith("double:"));
            return (
              <div key={`${deal} ${index}`} class="costly">
                <b class="bad number">{amount(cost)}</b>
                <p>
                  <strong>{capitalised(moveName(move, { players, page, isDoubling }))}</strong>
                  <small class="muted block">
                    {deal + 1}. {nameOf(deals[deal]?.contract)}
                  </small>
                </p>
                <div class="buttons">
                  <TryAgain id={id} deal={deal} index={index} />
                  <Link to={reviewPath(id, seat, deal, index)} class="button">
                    {t("review.look")}
                  </Link>
                </div>
              </div>
            );
          })}
          <Leaks review={review} />
          <h2>{t("review.whence")}</h2>
          <Bars
            better={review.winner === "highest" ? 1 : -1}
            rows={PARTS.map((part) => [t(`review.parts.${part}`), summary[part]])}
          />
          <p class="muted small">{t("review.whence_help")}</p>
          <h2>{t("review.by_contract")}</h2>
          <Bars rows={lost.map(([contract, points]) => [nameOf(contract), points])} />
        </section>
      )}
      <section class="sheet paper stack">
        <h2>{t("review.deals")}</h2>
        <ol class="ruled deal-list">
          {deals.map(({ contract, score, lost, mistakes }, number) => (
            <li key={number}>
              <Link to={reviewPath(id, seat, number)}>
                <span>
                  <span class="muted">{number + 1}.</span> {nameOf(contract)}
                </span>
                <small class={mistakes ? "bad" : "muted"}>
                  {lost === null ? "…" : t("review.mistakes", { count: mistakes })}
                </small>
                <b class={`number ${tone(review, score ?? 0)}`}>
                  {score !== null && signed(score)}
                </b>
                <Icon name="next" />
              </Link>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}

/** With `better` (1 if high points are good, else -1), the rows are gains, shown as points. */
function Bars({ rows, better }: { rows: [string, number][]; better?: number }) {
  const isSigned = better !== undefined;
  const largest = Math.max(...rows.map(([, points]) => Math.abs(points)), 1);
  return (
    <dl class={isSigned ? "bars signed" : "bars"}>
      {rows.map(([label, points], place) => (
        <div key={place} style={{ "--share": ((better ?? 1) * points) / largest }}>
          <dt>{label}</dt>
          <dd class={points === 0 ? "muted" : isSigned && points > 0 ? "good" : "bad"}>
            <span class="bar" />
            <span class="number">{isSigned ? signedAmount(better * points) : amount(points)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
