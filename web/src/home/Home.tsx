import "./home.css";
import { useEffect } from "preact/hooks";
import { request } from "../api/http";
import { savedGames } from "../api/tables";
import type { Bots, RulesPage } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { Fan } from "../cards/Fan";
import { syncShelf } from "../house/copies";
import { language, t } from "../i18n";
import { savedPads } from "../pad/api";
import { settings } from "../settings";
import { PageTitle, Problem } from "../ui/controls";
import { SettingsButton } from "../ui/Settings";
import { Extras, Learn } from "./Extras";
import { GameList, listed } from "./GameList";
import { NewGame } from "./NewGame";

export function Home() {
  const { value, problem, reload } = useLoaded(language(), () =>
    Promise.all([
      request<RulesPage[]>(`/rules?lang=${language()}`),
      request<Bots>("/bots"),
      savedGames(),
      savedPads(),
    ]),
  );
  const [presets, bots, tables = [], pads = []] = value ?? [];
  useEffect(() => {
    if (value) void syncShelf();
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
