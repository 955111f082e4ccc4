import "./coach.css";
import type { Advice, OptionData, Principle, Review } from "../../backend";
import { capitalised, describe, t } from "../../shared/i18n";
import { Link } from "../../shared/ui";
import { principlePath } from "./paths";
import {
  amount,
  costAmount,
  moveName,
  type Naming,
  principleName,
  rounded,
  signedAmount,
} from "./words";

/** What is marked on the table: the `cards` that are pointed at, and the best of the `options`. */
export type Marks = Pick<Advice, "cards" | "options">;

interface AdviceProps {
  advice: Advice;
  naming: Naming;
  winner: Review["winner"];
  played?: string;
}

/** Explains a piece of advice. The figures are folded away, unless `withFigures` is set. */
export function Explained(props: AdviceProps & { withFigures?: boolean; isLinked?: boolean }) {
  const { advice, withFigures, isLinked = true } = props;
  return (
    <>
      <p class="idea">{describe(advice.idea)}</p>
      {advice.principle && isLinked && <PrincipleLink id={advice.principle} />}
      {withFigures ? (
        <Options {...props} />
      ) : (
        <details class="more figures-behind">
          <summary>{t("hint.figures")}</summary>
          <Options {...props} />
        </details>
      )}
    </>
  );
}

export function PrincipleLink({ id }: { id: Principle }) {
  return (
    <Link icon="book" to={principlePath(id)} class="quiet-link">
      {principleName(id)}
    </Link>
  );
}

const percentOf = (option: OptionData) => Math.round(100 * (option.win_chance ?? 0));

function Options({ advice, naming, winner, played }: AdviceProps) {
  const isContract = advice.options.some(({ usual }) => usual !== undefined);
  const isOpen = advice.options.some((each) => each.open_points !== undefined);
  const hasChances = new Set(advice.options.map(percentOf)).size > 1;
  const isWide = isOpen || hasChances; // so the other columns lose their words
  return (
    <>
      <p class="muted">{describe(advice.reason)}</p>
      <table class={isWide ? "options wide-options" : "options"}>
        <thead>
          <tr>
            <th scope="col">{t("hint.option")}</th>
            <th scope="col">{t(isContract && !isWide ? "hint.against_usual" : "hint.score")}</th>
            {isOpen && <th scope="col">{t("analysis.open")}</th>}
            {hasChances && <th scope="col">{t("analysis.win")}</th>}
            <th scope="col">{t("review.cost")}</th>
          </tr>
        </thead>
        <tbody>
          {advice.options.map((option, place) => {
            const { move, cost } = option;
            return (
              <tr key={move} class={move === played ? "current" : undefined}>
                <th scope="row">
                  {capitalised(moveName(move, naming))}{" "}
                  {move === played && (
                    <small class={isWide ? "unseen" : "muted"}>{t("review.played")}</small>
                  )}
                </th>
                <td>
                  {isWide ? (
                    signedAmount(option.points)
                  ) : (
                    <Score option={option} better={winner === "highest" ? 1 : -1} />
                  )}
                </td>
                {isOpen && <td>{signedAmount(option.open_points ?? 0)}</td>}
                {hasChances && <td>{t("analysis.percent", { n: percentOf(option) })}</td>}
                <td class={cost ? "bad" : "good"}>
                  {cost ? (
                    costAmount(cost)
                  ) : place && isWide ? (
                    <abbr title={t("hint.close")}>≈</abbr>
                  ) : (
                    t(place ? "hint.close" : "hint.best")
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {isOpen && <p class="muted small">{t("analysis.open_help")}</p>}
      {advice.options.some(({ move }) => /^(contract|double):/.test(move)) && (
        <p class="muted small">{t("hint.later_deals")}</p>
      )}
    </>
  );
}

/** `better` is 1 where high points are good, and -1 where low ones are. */
function Score({ option, better }: { option: OptionData; better: number }) {
  const { usual, owing, is_sure: isSure } = option;
  const points = isSure ? option.points : rounded(option.points);
  if (usual === undefined) {
    return (
      <>
        {t(isSure ? "hint.sure" : "hint.about", { points })}
        {owing !== undefined && (
          <small class="muted block">{t("hint.owing", { points: rounded(owing) })}</small>
        )}
      </>
    );
  }
  const edge = rounded(better * (points - rounded(usual)));
  const code = edge > 0 ? "hint.better" : edge < 0 ? "hint.worse" : "hint.as_usual";
  return (
    <>
      <b>{t(code, { points: amount(Math.abs(edge)) })}</b>
      <small class="muted block">{t("hint.usually", { points, usual: rounded(usual) })}</small>
    </>
  );
}

/** Marks a card or a choice that is the best move, or as good as the best. */
export function Badge({ marks, move }: { marks?: Marks; move: string }) {
  const option = marks?.options.find((each) => each.move === move);
  if (!option || option.cost) return null;
  const isBest = option === marks?.options[0];
  return (
    <span class={isBest ? "worth best" : "worth close"}>
      <span aria-hidden="true">{isBest ? "✓" : "≈"}</span>
      <span class="unseen"> {t(isBest ? "hint.best" : "hint.close")}</span>
    </span>
  );
}
