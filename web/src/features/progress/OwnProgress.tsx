import { useState } from "preact/hooks";
import type { Progress, RatedGame } from "../../backend";
import { type Code, inLanguage, t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { Button, Icon, Link, Problem } from "../../shared/ui";
import { drillPath, principlePath, reviewPath } from "../coach/paths";
import { suggestedRules } from "../rules/choice";
import { LEAST_SHOWN, NextStep, Scale, shownFigure } from "./Scale";
import { dayOf, Trend } from "./Trend";
import { useOwn } from "./useOwn";

const POLL_MS = 4000;
const GAMES_AT_ONCE = 5;

export function OwnProgress() {
  const { value, problem, reload } = useOwn(
    (from) => from.readProgress(),
    POLL_MS,
    ({ waiting }) => waiting > 0,
  );
  const hasGames = value && value.games.length > 0;
  return (
    <>
      {(problem || hasGames || value?.can_review) && (
        <section class="sheet paper stack">
          <h2>{t("progress.title")}</h2>
          <Problem reason={problem} retry={reload} />
          {value && <Level progress={value} />}
        </section>
      )}
      {hasGames && <Strengths progress={value} />}
      {value && hasServer && !value.isOffline && <DailyRun {...value.daily_run} />}
      {hasGames && <Games games={value.games} />}
    </>
  );
}

function Level({ progress }: { progress: Progress }) {
  const { quality, counted, marks, games, waiting, work_on } = progress;
  const hinted = games.filter(({ has_hints }) => has_hints).length;
  const hints = hinted === games.length ? "progress.played_with_hints" : "progress.hints_left_out";
  const note = `${t("progress.last_games", { count: counted })} ${hinted ? t(hints) : ""}`;
  return (
    <>
      {quality !== null && <Scale figure={quality} marks={marks} note={note} />}
      {quality !== null && <NextStep principle={work_on} />}
      {games.length > 1 && <Trend games={games.toReversed()} marks={marks} />}
      <p role="status" hidden={!waiting}>
        {t("progress.waiting", { count: waiting })}
      </p>
      {quality === null && !waiting && <p>{t("progress.none")}</p>}
      {quality !== null && quality >= LEAST_SHOWN && (
        <p class="muted small">{t("progress.help")}</p>
      )}
    </>
  );
}

function Strengths({ progress }: { progress: Progress }) {
  const sides = (["strong", "weak"] as const)
    .map((side) => ({
      side,
      contracts: progress[`${side}_contracts`],
      principles: progress[`${side}_principles`].filter((p) => p.principle !== progress.work_on),
    }))
    .filter(({ contracts, principles }) => contracts.length + principles.length > 0);
  return sides.map(({ side, contracts, principles }) => (
    <section key={side} class="sheet paper stack">
      <h2>{t(`progress.${side}`)}</h2>
      <ul class="ruled">
        {principles.map(({ principle, followed, times }) => (
          <li key={principle}>
            <span>
              <Link to={principlePath(principle)}>{t(`principle.${principle}.name` as Code)}</Link>
              <small class="muted block">{t("progress.followed", { followed, times })}</small>
            </span>
            {side === "weak" && (
              <Link to={drillPath(principle)} class="button">
                {t("progress.practise")}
              </Link>
            )}
          </li>
        ))}
        {contracts.map(({ name, quality }, place) => (
          <li key={place}>
            <span>
              {inLanguage(name)}
              <small class="muted block">{t("progress.in_contract")}</small>
            </span>
            <b class={side === "weak" ? "number" : "number good"}>{shownFigure(quality)}</b>
          </li>
        ))}
      </ul>
    </section>
  ));
}

function DailyRun({ days, longest, has_today }: Progress["daily_run"]) {
  return (
    <section class="sheet paper stack">
      <h2>{t("contest.kinds.daily")}</h2>
      <p>
        {days ? <strong>{t("progress.run", { count: days })}</strong> : t("progress.no_run")}{" "}
        {longest > days && <span class="muted">{t("progress.longest", { count: longest })}</span>}
      </p>
      {!has_today && (
        <Link icon="calendar" to={`/daily/${suggestedRules()}`} class="button">
          {t("progress.todays")}
        </Link>
      )}
    </section>
  );
}

function Games({ games }: { games: RatedGame[] }) {
  const [shown, setShown] = useState(GAMES_AT_ONCE);
  return (
    <section class="sheet paper stack">
      <h2>{t("progress.games")}</h2>
      <ol class="ruled">
        {games.slice(0, shown).map((game) => (
          <li key={game.id}>
            <Link to={reviewPath(game.id, game.seat)}>
              <span>
                {inLanguage(game.rules_name) || t("page.unnamed")}
                <small class="muted block">
                  {dayOf(game)}
                  {game.has_hints && ` · ${t("progress.with_hints")}`}
                </small>
              </span>
              <b class="number">{shownFigure(game.quality)}</b>
              <Icon name="next" />
            </Link>
          </li>
        ))}
      </ol>
      {shown < games.length && (
        <Button onClick={() => setShown(shown * 3)}>{t("progress.more")}</Button>
      )}
    </section>
  );
}
