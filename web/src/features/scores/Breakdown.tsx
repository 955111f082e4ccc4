import type { DealResult } from "../../backend";
import { capitalised, plain, signed, t } from "../../shared/i18n";
import { Avatar } from "../../shared/ui";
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
      {scores.players.map((player, seat) => {
        const score = result.scores[seat] ?? 0;
        const lines = reasons(scores, result, seat);
        // What was taken runs on under the name. Doubles need a column to be added up in.
        const isShort = lines.every(({ detail }) => !detail);
        return (
          <tbody key={seat} class={seat === scores.seat ? "current" : undefined}>
            <tr>
              <th scope="row">
                <div class="summary-who">
                  <Avatar player={player} />
                  <div>
                    <strong>{player.name}</strong>{" "}
                    {isShort && (
                      <p>
                        {lines.map(({ text, points }, line) => (
                          <span key={line}>
                            {capitalised(text)}{" "}
                            {points !== undefined && <b class="number">{signed(points)}</b>}{" "}
                          </span>
                        ))}
                      </p>
                    )}
                  </div>
                </div>
              </th>
              <td class={`number deal-score ${tone(scores, score)}`}>{signed(score)}</td>
              {withTotals && <td class="number">{plain(scores.totals[seat] ?? 0)}</td>}
            </tr>
            {(isShort ? [] : lines).map(({ text, detail, points }, line) => (
              <tr key={line} class="reason">
                <th scope="row">
                  {capitalised(text)} {detail && <small>{detail}</small>}
                </th>
                <td class="number">{points !== undefined && signed(points)}</td>
                {withTotals && <td />}
              </tr>
            ))}
          </tbody>
        );
      })}
    </table>
  );
}
