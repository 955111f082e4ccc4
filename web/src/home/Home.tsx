import "./home.css";
import { useEffect } from "preact/hooks";
import { Fan } from "../cards/Fan";
import { OnThisDevice } from "../device/OnThisDevice";
import { syncDrafts } from "../house/copies";
import { t } from "../i18n";
import { usePresets } from "../rules/usePresets";
import { settings } from "../settings";
import { siteUrl } from "../site";
import { PageTitle, Problem, SettingsButton } from "../ui";
import { Extras, Learn } from "./Extras";
import { GameList } from "./GameList";
import { NewGame } from "./NewGame";
import { useGames } from "./useGames";

export function Home() {
  const rules = usePresets();
  const presets = rules.value;
  const { games, isWhole, isOffline, problem, reload } = useGames();
  useEffect(() => {
    if (isWhole) void syncDrafts();
  }, [isWhole]);
  const isNew = isWhole && !games.length && !settings.value.explained.length;
  const retry = () => {
    rules.reload();
    reload();
  };
  return (
    <main class="page home">
      <header class="hero">
        <Fan cards={["QS", "AH", "KH"]} />
        <div>
          <PageTitle text="Barbu" />
          <p>{t("home.tagline")}</p>
        </div>
        <SettingsButton />
      </header>
      <div class="stack home-main">
        <Problem reason={rules.problem ?? problem} retry={retry} />
        {isOffline && <p class="muted small">{t("device.offline")}</p>}
        <GameList
          title={t("home.unfinished")}
          games={games.filter((game) => !game.winners.length)}
          onChange={reload}
        />
        {presets && isNew && <Learn presets={presets} isOffered />}
        {presets && <NewGame presets={presets} />}
        {presets && <Extras presets={presets} withLearn={!isNew} />}
        <GameList
          title={t("home.finished")}
          games={games.filter((game) => game.winners.length)}
          onChange={reload}
        />
        {presets && <OnThisDevice onImported={reload} />}
      </div>
      <footer class="credit muted">
        {presets && <a href={siteUrl("assets/courts/LICENSE.txt")}>{t("home.credit")}</a>}
      </footer>
    </main>
  );
}
