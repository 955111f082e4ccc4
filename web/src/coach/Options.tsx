import "./coach.css";
import type { Advice } from "../backend";
import { capitalised, describe, t } from "../i18n";
import { amount, moveName, type Naming, signedAmount } from "./words";

/** Every option of one decision, the best first. */
export function Options(props: { advice: Advice; naming: Naming; played?: string }) {
  const { advice, naming, played } = props;
  return (
    <>
      <p>{describe(advice.reason)}</p>
      <table class="options">
        <thead>
          <tr>
            <th scope="col">{t("hint.option")}</th>
            <th scope="col">{t("hint.expected")}</th>
            <th scope="col">{t("review.cost")}</th>
          </tr>
        </thead>
        <tbody>
          {advice.options.map(({ move, points, cost }, place) => (
            <tr key={move} class={move === played ? "current" : undefined}>
              <th scope="row">
                {capitalised(moveName(move, naming))}{" "}
                {move === played && <small class="muted">{t("review.played")}</small>}
              </th>
              <td class="number">{signedAmount(points)}</td>
              <td class={cost ? "bad" : "good"}>
                {cost ? amount(cost) : t(place ? "hint.close" : "hint.best")}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {advice.options.some(({ move }) => /^(contract|double):/.test(move)) && (
        <p class="muted small">{t("hint.later_deals")}</p>
      )}
    </>
  );
}

/** On a card or a choice at the table. */
export function Badge({ advice, move }: { advice?: Advice; move: string }) {
  const option = advice?.options.find((each) => each.move === move);
  if (!option) return null;
  const isBest = move === advice?.best;
  return (
    <span class={`worth number ${isBest ? "best" : option.cost ? "" : "close"}`}>
      {signedAmount(option.points)}
      {!option.cost && <span class="unseen"> {t(isBest ? "hint.best" : "hint.close")}</span>}
    </span>
  );
}
