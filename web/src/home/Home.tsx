import "./home.css";
import { useEffect } from "preact/hooks";
import { backend } from "../backend";
import { Fan } from "../cards/Fan";
import { syncDrafts } from "../house/copies";
import { language, t } from "../i18n";
import { savedGames } from "../seats";
import { settings } from "../settings";
import { PageTitle, Problem, SettingsButton, useLoaded } from "../ui";
import { Extras, Learn } from "./Extras";
import { GameList, listed } from "./GameList";
import { NewGame } from "./NewGame";

export function Home() {
  const { value, problem, reload } = useLoaded(language(), () =>
    Promise.all([
      backend.listRules({ lang: language() }),
      backend.listBots(),
      savedGames(),
      backend.listPads(),
    ]),
  );
  const [presets, bots, tables = [], pads = []] = value ?? [];
  useEffect(() => {
    if (value) void syncDrafts();
  }, [value]);
  const games = listed(tables, pads);
  const isNew = !games.length && !settings.value.explained.length;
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
        <Problem reason={problem} retry={reload} />
        <GameList
          title={t("home.unfinished")}
          games={games.filter((game) => !game.winners.length)}
          onChange={reload}
        />
        {presets && isNew && <Learn presets={presets} isOffered />}
        {presets && bots && <NewGame presets={presets} bots={bots} />}
        {presets && <Extras presets={presets} withLearn={!isNew} />}
        <GameList
          title={t("home.finished")}
          games={games.filter((game) => game.winners.length)}
          onChange={reload}
        />
      </div>
      <footer class="credit muted">
        {value && <a href="/assets/courts/LICENSE.txt">{t("home.credit")}</a>}
      </footer>
    </main>
  );
}
