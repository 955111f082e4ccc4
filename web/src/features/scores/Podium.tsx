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
  /** It replaces the heading, for a game that has no winners yet. */
  title?: string;
  /** By seat, where the places do not simply follow the totals. */
  placings?: { place?: number; figure: string; note?: string }[];
}

/** A person's win is celebrated, whoever's it is; a bot's is only stated. */
export const isCelebrated = ({ winners, players, deals }: Scores): boolean =>
  deals.length > 0 && winners.some((seat) => !players[seat]?.bot && !players[seat]?.is_outside_bot);

export function Podium({ scores, heading, subtitle, title, placings }: PodiumProps) {
  const names = scores.winners.map((seat) => nameOf(scores, seat));
  const hasWonAlone = names.length === 1 && scores.winners[0] === scores.seat;
  const text =
    title ?? (hasWonAlone ? t("end.you_win") : t("end.winners", { names, count: names.length }));
  const lines = ranking(scores)
    .map(({ seat, place }) => ({
      seat,
      ...(placings?.[seat] ?? { place, figure: plain(scores.totals[seat] ?? 0) }),
    }))
    .sort((a, b) => (a.place ?? a.seat) - (b.place ?? b.seat));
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
        {lines.map(({ seat, place, figure, note }) => (
          <li key={seat} class={place === 1 ? "winner" : undefined}>
            <span class="number">{place}</span>
            <Avatar player={scores.players[seat]} />
            <strong class="whole-name">{nameOf(scores, seat)}</strong>
            {note && <small class="muted">{note}</small>}
            <span class="number">{figure}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
