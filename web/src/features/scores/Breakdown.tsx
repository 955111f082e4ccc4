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
        // A lone line needs no adding up, and fits under the name.
        const lone = lines.length === 1 ? lines[0] : undefined;
        return (
          <tbody key={seat} class={seat === scores.seat ? "current" : undefined}>
            <tr>
              <th scope="row">
                <div class="summary-who">
                  <Avatar player={player} />
                  <div>
                    <strong>{player.name}</strong>{" "}
                    {lone && (
                      <p>
                        {capitalised(lone.text)}{" "}
                        {lone.points !== undefined && <b class="number">{signed(lone.points)}</b>}
                      </p>
                    )}
                  </div>
                </div>
              </th>
              <td class={`number deal-score ${tone(scores, score)}`}>{signed(score)}</td>
              {withTotals && <td class="number">{plain(scores.totals[seat] ?? 0)}</td>}
            </tr>
            {(lone ? [] : lines).map(({ text, detail, points }, line) => (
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
