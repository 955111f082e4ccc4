import { useRef, useState } from "preact/hooks";
import { backend, type ClubGame, type ClubState, type Standings } from "../../backend";
import { dateAndTime, language, plain, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  ActionButton,
  Button,
  Download,
  IconButton,
  Link,
  Problem,
  Select,
  useAction,
  useLoaded,
} from "../../shared/ui";
import { Figures } from "./fields";
import { clubPath, gameLink } from "./paths";
import { day, decimal, nameOf, seasonName } from "./words";

const DOUBLE_TAP_MS = 500;

export const COLUMNS = ["games", "wins", "place", "rating"] as const;

export function StandingsTab({ club, season }: { club: ClubState; season?: number }) {
  const club_id = club.id;
  // The club is polled, so the standings are read again whenever one of its games has ended.
  const inPlay = [...club.games, ...club.nights.filter((night) => !night.is_over)];
  const key = [season, ...inPlay.map(({ id }) => id)].join();
  const loaded = useLoaded(key, () => backend.readStandings({ club_id, season }));
  const { value } = loaded;
  const shown = value?.seasons.find(({ number }) => number === value.season);
  if (!value || !shown) return <Problem reason={loaded.problem} retry={loaded.reload} />;
  return (
    <>
      <section class="sheet paper stack standings">
        <header>
          <h2>{seasonName(shown)}</h2>
          <p class="muted small">{t("club.since", { day: day(shown.started_at) })}</p>
        </header>
        {value.seasons.length > 1 && (
          <div class="unprinted">
            <Select
              label={t("club.season")}
              options={value.seasons}
              value={shown}
              name={seasonName}
              onChange={({ number }) =>
                navigate(clubPath(club_id, "standings", number), { replace: true })
              }
            />
          </div>
        )}
        <Problem reason={loaded.problem} retry={loaded.reload} />
        <Table club={club} {...value} />
        <p class="muted small">{t("club.rating_help")}</p>
        <div class="buttons unprinted">
          <Button icon="printer" onClick={() => print()}>
            {t("club.print")}
          </Button>
          <Download
            label={t("club.csv")}
            load={() => backend.exportStandings({ club_id, season, lang: language() })}
          />
        </div>
      </section>
      <Games key={key} club={club} season={value.season} onStruck={loaded.reload} />
    </>
  );
}

function Table({ club, standings, season }: Standings & { club: ClubState }) {
  const rankOf = (rating: number) =>
    1 + standings.filter((other) => other.games && other.rating > rating).length;
  return (
    <Figures
      columns={["", t("club.columns.name"), ...COLUMNS.map((each) => t(`club.columns.${each}`))]}
    >
      {standings.map((line) => (
        <tr key={line.member} class={line.member === club.own?.member ? "mine" : undefined}>
          <td>{line.games ? rankOf(line.rating) : ""}</td>
          <th scope="row">
            <Link to={clubPath(club.id, "member", line.member, season)}>{nameOf(line)}</Link>
          </th>
          <td>{line.games}</td>
          <td>{line.wins}</td>
          <td>{line.mean_place === null ? "–" : decimal(line.mean_place, 2)}</td>
          <td class="number">{line.games ? line.rating : "–"}</td>
        </tr>
      ))}
    </Figures>
  );
}

interface GamesProps {
  club: ClubState;
  season: number;
  onStruck(): void;
}

function Games({ club, season, onStruck }: GamesProps) {
  const club_id = club.id;
  const first = useLoaded(`${season}`, () => backend.listClubGames({ club_id, season }));
  const { run, problem, isBusy } = useAction();
  const [later, setLater] = useState<ClubGame[] | null>(null);
  const games = later ?? first.value ?? [];
  const before = games.at(-1)?.number ?? 0;
  const showMore = async () => {
    setLater([...games, ...(await backend.listClubGames({ club_id, season, before }))]);
  };
  const toggle = async (game: ClubGame) => {
    const body = { is_struck: !game.is_struck };
    await backend.strikeGame({ club_id, game_id: game.id, body });
    setLater(games.map((each) => (each === game ? { ...game, ...body } : each)));
    onStruck();
  };
  const tappedAt = useRef(0);
  // The second of a double tap would put the game back.
  const isSecondTap = () => {
    const before = tappedAt.current;
    tappedAt.current = Date.now();
    return tappedAt.current - before < DOUBLE_TAP_MS;
  };
  if (!games.length) return <Problem reason={first.problem} retry={first.reload} />;
  return (
    <section class="game-list unprinted">
      <h2>{t("club.games")}</h2>
      <ul>
        {games.map((game) => (
          <li key={game.id} class={game.is_struck ? "struck" : undefined}>
            <Link {...gameLink(game, club_id)}>
              <span>
                <small class="muted">
                  {dateAndTime(game.at * 1000)}{" "}
                  {game.kind === "pad" && <em class="tag">{t("pad.tag")}</em>}{" "}
                  {game.is_struck && <em class="tag">{t("club.struck")}</em>}
                </small>
                <Placings game={game} />
              </span>
            </Link>
            {club.own?.is_organiser && (
              <IconButton
                icon={game.is_struck ? "undo" : "close"}
                label={t(game.is_struck ? "club.unstrike" : "club.strike")}
                onClick={() => isBusy || isSecondTap() || run(() => toggle(game))}
              />
            )}
          </li>
        ))}
      </ul>
      <Problem reason={problem} />
      {before > 1 && <ActionButton act={showMore}>{t("club.earlier_games")}</ActionButton>}
    </section>
  );
}

function Placings({ game }: { game: ClubGame }) {
  return (
    <span class="placings">
      {game.players
        .toSorted((a, b) => a.place - b.place)
        .map((each, order) => (
          <span key={order}>
            {each.place === 1 ? <strong>{nameOf(each)}</strong> : nameOf(each)}{" "}
            <span class="muted">{plain(each.total)}</span>
          </span>
        ))}
    </span>
  );
}
