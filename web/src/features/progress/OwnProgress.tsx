import { useEffect, useState } from "preact/hooks";
import {
  backend,
  deviceBackend,
  type Progress,
  playsOnDevice,
  python,
  type RatedGame,
  reasonOf,
} from "../../backend";
import { sendFinishedGames } from "../../shared/finished-games";
import { type Code, inLanguage, t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { Button, Icon, Link, Problem, usePolled } from "../../shared/ui";
import { drillPath, principlePath, reviewPath } from "../coach/paths";
import { suggestedRules } from "../rules/choice";
import { Scale } from "./Scale";
import { dayOf, Trend } from "./Trend";

const POLL_MS = 4000;
const GAMES_AT_ONCE = 10;

/** The server has copies of the device's games, so the device is asked only when offline. */
async function load(): Promise<Progress & { isOffline?: boolean }> {
  if (!hasServer) return deviceBackend.readProgress();
  try {
    return await backend.readProgress();
  } catch (error) {
    if (reasonOf(error).code !== "app.unreachable" || !playsOnDevice()) throw error;
    return { ...(await deviceBackend.readProgress()), isOffline: true };
  }
}

export function OwnProgress() {
  const { value, problem, reload } = usePolled("progress", load, POLL_MS, (p) => p.waiting > 0);
  const isRunning = python.value === "running";
  useEffect(() => {
    if (hasServer && isRunning) void sendFinishedGames().then(reload);
  }, [isRunning]);
  return (
    <>
      <section class="sheet paper stack">
        <h2>{t("progress.title")}</h2>
        <Problem reason={problem} retry={reload} />
        {value?.isOffline && <p class="muted">{t("progress.offline")}</p>}
        {value ? (
          <Level progress={value} />
        ) : (
          !problem && <progress aria-label={t("progress.title")} />
        )}
      </section>
      {value && value.games.length > 0 && <Strengths progress={value} />}
      {value && hasServer && !value.isOffline && <DailyRun {...value.daily_run} />}
      {value && value.games.length > 0 && <Games games={value.games} />}
    </>
  );
}

function Level({ progress: { quality, counted, marks, games, waiting } }: { progress: Progress }) {
  const hinted = games.filter(({ has_hints }) => has_hints).length;
  const hints = hinted === games.length ? "progress.played_with_hints" : "progress.hints_left_out";
  const note = `${t("progress.last_games", { count: counted })} ${hinted ? t(hints) : ""}`;
  return (
    <>
      {quality !== null && <Scale figure={quality} marks={marks} note={note} />}
      {games.length > 1 && <Trend games={games.toReversed()} marks={marks} />}
      <p role="status" hidden={!waiting}>
        {t("progress.waiting", { count: waiting })}
      </p>
      {quality === null && !waiting && <p>{t("progress.none")}</p>}
      {quality !== null && <p class="muted small">{t("progress.help")}</p>}
    </>
  );
}

function Strengths({ progress }: { progress: Progress }) {
  const sides = (["weak", "strong"] as const)
    .map((side) => ({
      side,
      contracts: progress[`${side}_contracts`],
      principles: progress[`${side}_principles`],
    }))
    .filter(({ contracts, principles }) => contracts.length + principles.length > 0);
  if (!sides.length) {
    return (
      <section class="sheet paper stack">
        <h2>{t("progress.strengths")}</h2>
        <p class="muted">{t("progress.too_early")}</p>
      </section>
    );
  }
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
            <b class={side === "weak" ? "number bad" : "number good"}>{quality}</b>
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
              <b class="number">{game.quality}</b>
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
