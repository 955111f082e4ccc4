import type { DealResult } from "../backend";
import { capitalised, plain, signed, t } from "../i18n";
import { Avatar } from "../ui";
import { reasons } from "./reasons";
import type { Scores } from "./standings";
import { tone } from "./words";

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
                      {reasons(scores, result, seat).map(({ text, detail, points }, line) => (
                        <li key={line}>
                          <span>
                            {capitalised(text)} {detail && <small>{detail}</small>}
                          </span>{" "}
                          {points !== undefined && <b class="number">{signed(points)}</b>}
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
