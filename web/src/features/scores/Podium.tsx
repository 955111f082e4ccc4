import "./podium.css";
import { plain, t } from "../../shared/i18n";
import { Confetti } from "../../shared/look/Confetti";
import { Avatar, Icon, PageTitle } from "../../shared/ui";
import { ranking, type Scores } from "./standings";
import { nameOf } from "./words";

interface PodiumProps {
  scores: Scores;
  heading: "h1" | "h2";
  subtitle?: string;
}

/** A person's win is celebrated, whoever's it is; a bot's is only stated. */
export const isCelebrated = ({ winners, players, deals }: Scores): boolean =>
  deals.length > 0 && winners.some((seat) => !players[seat]?.bot);

export function Podium({ scores, heading, subtitle }: PodiumProps) {
  const names = scores.winners.map((seat) => nameOf(scores, seat));
  const hasWonAlone = names.length === 1 && scores.winners[0] === scores.seat;
  const text = hasWonAlone ? t("end.you_win") : t("end.winners", { names, count: names.length });
  return (
    <>
      {isCelebrated(scores) && <Confetti />}
      <header class="crowning">
        <div class="crowned">
          {scores.winners.map((seat) => (
            <span key={seat}>
              <Icon name="crown" />
              <Avatar player={scores.players[seat]} />
            </span>
          ))}
        </div>
        {heading === "h1" ? <PageTitle text={text} /> : <h2>{text}</h2>}
        {subtitle && <p class="muted">{subtitle}</p>}
      </header>
      <ol class="podium">
        {ranking(scores).map(({ seat, place }) => (
          <li key={seat} class={place === 1 ? "winner" : undefined}>
            <span class="number">{place}</span>
            <Avatar player={scores.players[seat]} />
            <strong class="whole-name">{nameOf(scores, seat)}</strong>
            <span class="number">{plain(scores.totals[seat] ?? 0)}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
