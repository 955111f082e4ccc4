import "./home.css";
import { useEffect } from "preact/hooks";
import { backend } from "../../backend";
import { sendFinishedGames } from "../../shared/finished-games";
import { t } from "../../shared/i18n";
import { KingSays } from "../../shared/look/King";
import { pickedPortrait } from "../../shared/look/portraits";
import { typedName } from "../../shared/names";
import { settings } from "../../shared/settings";
import { hasServer } from "../../shared/site";
import {
  AboveDialogs,
  Avatar,
  Link,
  PageTitle,
  Problem,
  SettingsButton,
  useLoaded,
  useRefresh,
} from "../../shared/ui";
import { EmptyAppNote } from "../device/HomeScreen";
import { Keep } from "../device/Keep";
import { syncDrafts } from "../house/copies";
import { Ended } from "../player/Ended";
import { usePresets } from "../rules/usePresets";
import { CarryOn } from "./CarryOn";
import { Clubs } from "./Clubs";
import { GameList } from "./GameList";
import { isOver, isWithOthers, isWon, type Listed } from "./listed";
import { choiceAmong } from "./new-game/choice";
import { WaysToPlay } from "./new-game/WaysToPlay";
import { SeatRequests, useSeatRequests } from "./SeatRequests";
import { useGames } from "./useGames";

const GREETINGS = [
  "king.greetings.combed",
  "king.greetings.today",
  "king.greetings.unwanted",
] as const;

export function Home() {
  const rules = usePresets();
  const choice = choiceAmong(rules.value);
  const { value: clubs = [], reload: reloadClubs } = useLoaded("clubs", async () =>
    hasServer ? await backend.listClubs() : [],
  );
  useRefresh(reloadClubs);
  const { latest, unfinished, finished, isWhole, isOffline, problem, reload, onRemoval } = useGames(
    clubs.some(({ is_own }) => is_own),
  );
  useEffect(() => {
    if (isWhole) void syncDrafts().then(sendFinishedGames);
  }, [isWhole]);
  const { requests, reload: look } = useSeatRequests(unfinished.games.some(isWithOthers), reload);
  const toAnswer = requests.filter(({ role }) => role === "answers").slice(0, 1);
  const isUntaught = !settings.value.explained.length;
  const isNew = isWhole && !latest && isUntaught;
  const current = unfinished.games.find((game) => !game.is_damaged);
  const retry = () => {
    rules.reload();
    reload();
  };
  return (
    <AboveDialogs.Provider value={<SeatRequests requests={toAnswer} reload={look} />}>
      <main class="page home">
        <header class="hero">
          <PageTitle text="Barbu" />
          <PlayerLink />
          <SettingsButton />
          <p class="tagline muted">{t("home.tagline")}</p>
          <Greeting latest={latest} isUntaught={isUntaught} />
        </header>
        <div class="stack home-main">
          <Problem reason={rules.problem ?? problem} retry={retry} />
          <Ended />
          <SeatRequests requests={requests} reload={look} />
          {isOffline && <p class="muted small">{t("device.offline")}</p>}
          {current && <CarryOn key={current.id} game={current} onRemoval={onRemoval} />}
          {choice && <WaysToPlay choice={choice} isNew={!latest && isUntaught} />}
          {isNew && <EmptyAppNote />}
          <Clubs clubs={clubs} />
          <GameList
            title={t("home.other_games")}
            {...unfinished}
            games={unfinished.games.filter((game) => game !== current)}
            onRemoval={onRemoval}
          />
          <GameList title={t("home.finished")} {...finished} onRemoval={onRemoval} />
          {choice && (
            <section class="on-this-device stack" aria-label={t("device.title")}>
              <Keep />
            </section>
          )}
          <footer class="credit muted">
            {choice && <Link to="/about">{t("about.title")}</Link>}
          </footer>
        </div>
      </main>
    </AboveDialogs.Provider>
  );
}

function Greeting({ latest, isUntaught }: { latest?: Listed; isUntaught: boolean }) {
  if (latest && !isOver(latest)) return <KingSays mood="winking" line={t("king.waiting")} />;
  if (latest && isWon(latest)) return <KingSays mood="surprised" line={t("king.beaten")} />;
  const ofToday = GREETINGS[new Date().getDate() % GREETINGS.length] ?? GREETINGS[0];
  return <KingSays mood="laughing" line={t(isUntaught && !latest ? "king.hello" : ofToday)} />;
}

function PlayerLink() {
  const name = typedName(settings.value.name) || t("home.default_name");
  return (
    <Link to="/player" class="icon-button" label={t("player.title")}>
      <Avatar player={{ name, portrait: pickedPortrait() }} />
    </Link>
  );
}
