import { useState } from "preact/hooks";
import { reasonOf } from "../api/http";
import { openRematch } from "../api/tables";
import type { RulesPage, TableState } from "../api/types";
import { type Message, plain, t } from "../i18n";
import { navigate } from "../router";
import { nameOf } from "../table/words";
import { Avatar } from "../ui/Avatar";
import { PageTitle, Problem } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { PageBar } from "../ui/PageBar";
import { RaceChart } from "./RaceChart";
import { ScoreBoard } from "./ScoreBoard";
import { ranking } from "./standings";

export function GameEnd({ table, page }: { table: TableState; page: RulesPage }) {
  const [problem, setProblem] = useState<Message | null>(null);
  const names = table.winners.map((seat) => nameOf(table, seat));
  const hasWonAlone = names.length === 1 && table.winners[0] === table.seat;
  const playAgain = () =>
    openRematch(table).then(
      (id) => navigate(`/table/${id}`),
      (error) => setProblem(reasonOf(error)),
    );
  return (
    <main class="page game-end">
      <PageBar />
      <header>
        <Icon name="crown" />
        <PageTitle
          text={hasWonAlone ? t("end.you_win") : t("end.winners", { names, count: names.length })}
        />
        <p class="muted">{page.name}</p>
      </header>
      <ol class="podium">
        {ranking(table).map(({ seat, place }) => {
          const player = table.players[seat];
          return (
            <li key={seat} class={place === 1 ? "winner" : undefined}>
              <span class="number">{place}</span>
              {player && <Avatar player={player} />}
              <strong class="ellipsis">{player?.name}</strong>
              <span class="number">{plain(table.totals[seat] ?? 0)}</span>
            </li>
          );
        })}
      </ol>
      <Problem reason={problem} />
      {table.seat !== null && (
        <button type="button" class="button primary large" onClick={playAgain}>
          {t("end.again")}
        </button>
      )}
      <section class="sheet paper stack">
        <h2>{t("end.race")}</h2>
        <RaceChart table={table} />
        <h2>{t("board.title")}</h2>
        <ScoreBoard table={table} page={page} />
        <a
          class="button"
          href={`/api/tables/${table.id}/record`}
          download={`barbu-${table.id}.json`}
        >
          <Icon name="download" />
          {t("end.download")}
        </a>
      </section>
    </main>
  );
}
