import { useRef, useState } from "preact/hooks";
import { backend, type ClubGame, type ClubState, type Standings } from "../../../backend";
import { plain, t } from "../../../shared/i18n";
import { Button, IconButton, Link, Problem, useAction, useLoaded } from "../../../shared/ui";
import { gameLink } from "../paths";
import { day, margin, nameOf } from "../words";
import { CorrectGame } from "./CorrectGame";
import { NewPad } from "./NewGames";

const DOUBLE_TAP_MS = 500;

interface GamesProps {
  club: ClubState;
  standings: Standings;
  onChanged(): void;
}

export function SeasonGames({ club, standings: { season, version }, onChanged }: GamesProps) {
  const club_id = club.id;
  const [pages, setPages] = useState(1);
  const loaded = useLoaded(
    `${season}`,
    () => latestGames(club_id, season, pages),
    JSON.stringify([version, pages, club.members]),
  );
  const { run, problem, isBusy } = useAction();
  const [corrected, setCorrected] = useState<string | null>(null);
  const [isEntering, setEntering] = useState(false);
  const games = loaded.value ?? [];
  const toggle = ({ id, is_struck }: ClubGame) =>
    backend.correctGame({ club_id, game_id: id, body: { is_struck: !is_struck } }).then(onChanged);
  const tappedAt = useRef(0);
  // The second of a double tap would put the game back.
  const isSecondTap = () => {
    const before = tappedAt.current;
    tappedAt.current = Date.now();
    return tappedAt.current - before < DOUBLE_TAP_MS;
  };
  return (
    <section class="game-list unprinted">
      {games.length > 0 && <h2>{t("club.games")}</h2>}
      {club.own && (
        <Button icon="plus" onClick={() => setEntering(true)}>
          {t("club.enter_result")}
        </Button>
      )}
      <ul>
        {games.map((game) => (
          <li key={game.id} class={game.is_struck ? "struck" : undefined}>
            <Link {...gameLink(game, club_id)}>
              <span>
                <small class="muted">
                  {day(game.at)} {game.kind === "pad" && <em class="tag">{t("pad.tag")}</em>}{" "}
                  {game.players[0]?.margin != null && <em class="tag">{t("night.by_margin")}</em>}{" "}
                  {game.is_struck && <em class="tag">{t("club.struck")}</em>}
                </small>
                <Placings game={game} />
              </span>
            </Link>
            {club.own?.is_organiser && (
              <div class="game-tools">
                <IconButton
                  icon="pen"
                  label={t("club.correct_game")}
                  onClick={() => setCorrected(game.id)}
                />
                <IconButton
                  icon={game.is_struck ? "undo" : "close"}
                  label={t(game.is_struck ? "club.unstrike" : "club.strike")}
                  onClick={() => isBusy || isSecondTap() || run(() => toggle(game))}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
      {games.some(({ players }) => players.some((each) => each.has_left)) && (
        <p class="muted small">{t("club.leavers_help")}</p>
      )}
      <Problem reason={problem} />
      <Problem reason={loaded.problem} retry={loaded.reload} />
      {(games.at(-1)?.number ?? 0) > 1 && (
        <Button onClick={() => setPages(pages + 1)}>{t("club.earlier_games")}</Button>
      )}
      {corrected && (
        <CorrectGame
          {...{ club_id, onChanged }}
          game_id={corrected}
          onClose={() => setCorrected(null)}
        />
      )}
      {isEntering && (
        <NewPad club={club} onEntered={onChanged} onClose={() => setEntering(false)} />
      )}
    </section>
  );
}

async function latestGames(club_id: string, season: number, pages: number): Promise<ClubGame[]> {
  const games: ClubGame[] = [];
  for (let page = 0; page < pages; page++) {
    games.push(...(await backend.listClubGames({ club_id, season, before: games.at(-1)?.number })));
  }
  return games;
}

function Placings({ game }: { game: ClubGame }) {
  return (
    <span class="placings">
      {game.players
        .toSorted((a, b) => a.place - b.place)
        .map((each, order) => (
          <span key={order} class={each.place === 1 ? "won" : undefined}>
            <span class="muted">{each.place}</span>
            <span>
              {each.member ? nameOf(each) : <em>{nameOf(each)}</em>}{" "}
              {each.is_bot && each.name && <em class="remark">{t("club.bot")}</em>}
              {each.has_left && <em class="remark">{t("club.left_early")}</em>}
            </span>
            <span class="muted">
              {each.margin === null ? plain(each.total) : margin(each.margin)}
            </span>
          </span>
        ))}
    </span>
  );
}
