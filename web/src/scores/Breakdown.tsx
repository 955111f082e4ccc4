import type { DealResult } from "../backend";
import { capitalised, plain, signed, t } from "../i18n";
import { Avatar } from "../ui";
import type { Scores } from "./standings";
import { nameOf, takenInWords, tone } from "./words";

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
