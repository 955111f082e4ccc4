import "./home.css";
import { useEffect, useState } from "preact/hooks";
import { OnThisDevice } from "../device/OnThisDevice";
import { syncDrafts } from "../house/copies";
import { t } from "../i18n";
import { FeltAndBackChoice, PortraitChoice } from "../look/Choices";
import { KingSays } from "../look/King";
import { Face, pickedPortrait } from "../look/portraits";
import { usePresets } from "../rules/usePresets";
import { settings } from "../settings";
import { siteUrl } from "../site";
import { Dialog, PageTitle, Problem, SettingsButton } from "../ui";
import { CarryOn } from "./CarryOn";
import { useChoice } from "./choice";
import { Extras, Learn } from "./Extras";
import { GameList } from "./GameList";
import { isOver, isWon, type Listed } from "./listed";
import { useGames } from "./useGames";
import { WaysToPlay } from "./WaysToPlay";

const GREETINGS = [
  "king.greetings.combed",
  "king.greetings.today",
  "king.greetings.unwanted",
] as const;

export function Home() {
  const rules = usePresets();
  const choice = useChoice(rules.value);
  const { games, isWhole, isOffline, problem, reload, forget } = useGames();
  useEffect(() => {
    if (isWhole) void syncDrafts();
  }, [isWhole]);
  const isUntaught = !settings.value.explained.length;
  const isNew = isWhole && !games.length && isUntaught;
  const unfinished = games.filter((game) => !isOver(game));
  const current = unfinished.find((game) => !game.is_damaged);
  const retry = () => {
    rules.reload();
    reload();
  };
  return (
    <main class="page home">
      <header class="hero">
        <PageTitle text="Barbu" />
        <LookButton />
        <SettingsButton />
        <p class="tagline muted">{t("home.tagline")}</p>
        <Greeting latest={games[0]} isUntaught={isUntaught} />
      </header>
      <div class="stack home-main">
        <Problem reason={rules.problem ?? problem} retry={retry} />
        {isOffline && <p class="muted small">{t("device.offline")}</p>}
        {current && <CarryOn key={current.id} game={current} onRemoved={forget} />}
        {choice && isNew && <Learn choice={choice} isOffered />}
        {choice && <WaysToPlay choice={choice} />}
        <GameList
          title={t("home.other_games")}
          games={unfinished.filter((game) => game !== current)}
          onRemoved={forget}
        />
        <GameList title={t("home.finished")} games={games.filter(isOver)} onRemoved={forget} />
        {choice && <Extras choice={choice} withLearn={!isNew} />}
        {choice && <OnThisDevice onImported={reload} />}
        <footer class="credit muted">
          {choice && <a href={siteUrl("assets/courts/LICENSE.txt")}>{t("home.credit")}</a>}
        </footer>
      </div>
    </main>
  );
}

function Greeting({ latest, isUntaught }: { latest?: Listed; isUntaught: boolean }) {
  if (latest && !isOver(latest)) return <KingSays mood="winking" line={t("king.waiting")} />;
  if (latest && isWon(latest)) return <KingSays mood="surprised" line={t("king.beaten")} />;
  const ofToday = GREETINGS[new Date().getDate() % GREETINGS.length] ?? GREETINGS[0];
  return <KingSays mood="laughing" line={t(isUntaught && !latest ? "king.hello" : ofToday)} />;
}

function LookButton() {
  const [isOpen, setOpen] = useState(false);
  const name = settings.value.name.trim() || t("home.default_name");
  const title = t("look.title");
  return (
    <>
      <button type="button" class="icon-button" title={title} onClick={() => setOpen(true)}>
        <span class="unseen">{title}</span>
        <Face portrait={pickedPortrait()} name={name} />
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <PortraitChoice place={0} name={name} />
          <FeltAndBackChoice />
        </Dialog>
      )}
    </>
  );
}
