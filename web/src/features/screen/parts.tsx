// What the screens of a table, a pad and a night have in common.
import type { ComponentChildren } from "preact";
import type { ContractPage, Message } from "../../backend";
import { Fan } from "../../shared/cards/Fan";
import { describe, plain, signed, t } from "../../shared/i18n";
import { Confetti } from "../../shared/look/Confetti";
import { King } from "../../shared/look/King";
import { Avatar, Icon, Link, PageTitle, SCREEN_PATH, useTimeout } from "../../shared/ui";
import { isCelebrated } from "../scores/Podium";
import { ranking, type Scores } from "../scores/standings";
import { nameOf, tone } from "../scores/words";

/** A screen sleeps once nothing has happened for this long. */
export const AWAKE_MINUTES = 60;
const RETRY_MS = 5000;
const MOST_WITH_NOTES = 6;

export function Trouble({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <main class="tv-middle">
      <King mood="surprised" />
      <PageTitle text={t("screen.title")} class="unseen" />
      <p role="alert">{text}</p>
      {children}
    </main>
  );
}

const isFinal = ({ code }: Message) => code.endsWith(".unknown") || code.endsWith(".sealed");

/** Stands in for what has yet to load. Nobody is at hand to try again, so it does that itself. */
export function Loading({ problem, reload }: { problem?: Message; reload(): void }) {
  useTimeout(problem && !isFinal(problem) ? RETRY_MS : null, reload, [problem]);
  if (!problem) return null;
  return (
    <Trouble text={problem.code === "night.sealed" ? t("screen.sealed") : describe(problem)}>
      <Link to={SCREEN_PATH} class="button">
        {t("screen.other_code")}
      </Link>
    </Trouble>
  );
}

interface StandingsProps {
  scores: Scores;
  /** The headings of the last rows of `scores.deals`, each of which gets a column. */
  latest?: string[];
  /** Gives a few words to go under a name, at a table small enough to leave room for them. */
  note?(seat: number): string;
}

/** The score board, with a line for each player, the best first. */
export function Standings({ scores, latest = [], note }: StandingsProps) {
  const deals = scores.deals.slice(scores.deals.length - latest.length);
  const isLevel = new Set(scores.totals).size === 1;
  return (
    <section class="tv-board paper" style={{ "--lines": scores.players.length }}>
      <table aria-label={t("board.title")}>
        <thead>
          <tr>
            <td class="muted">{t(`board.${scores.winner}`)}</td>
            {latest.map((heading, place) => (
              <th key={place} scope="col" class="tv-deal">
                {heading}
              </th>
            ))}
            <th scope="col">{t("board.total")}</th>
          </tr>
        </thead>
        <tbody>
          {ranking(scores).map(({ seat, place }) => (
            <tr key={seat}>
              <th scope="row">
                <span class="tv-who">
                  <span class="tv-place">
                    {place === 1 && !isLevel ? <Icon name="crown" /> : !isLevel && place}
                  </span>
                  <span>
                    {nameOf(scores, seat)}{" "}
                    {note && scores.players.length <= MOST_WITH_NOTES && (
                      <small class="tv-note">{note(seat)}</small>
                    )}
                  </span>
                </span>
              </th>
              {deals.map(({ scores: { [seat]: score = 0 } }, column) => (
                <td key={column} class={`tv-deal number ${tone(scores, score)}`}>
                  {signed(score)}
                </td>
              ))}
              <td class="tv-total number">{plain(scores.totals[seat] ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Winners({ scores }: { scores: Scores }) {
  const names = scores.winners.map((seat) => nameOf(scores, seat));
  return (
    <section class="tv-lead" data-game-over>
      {isCelebrated(scores) && <Confetti />}
      <div class="tv-crowned" data-many={names.length > 2}>
        {scores.winners.map((seat) => (
          <span key={seat}>
            <Icon name="crown" />
            <Avatar player={scores.players[seat]} />
          </span>
        ))}
      </div>
      <h2>{t("end.winners", { names, count: names.length })}</h2>
    </section>
  );
}

export function Contract({ contract }: { contract: ContractPage }) {
  return (
    <>
      <Fan cards={contract.picture} />
      <h2>{contract.name}</h2>
    </>
  );
}
