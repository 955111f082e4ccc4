import { useState } from "preact/hooks";
import { openRematch } from "../api/tables";
import type { RulesPage, TableState } from "../api/types";
import { useAction } from "../api/useAction";
import { Chat } from "../friends/Chat";
import { useRoom } from "../friends/room";
import { ShuffleCheck } from "../friends/ShuffleCheck";
import { plain, t } from "../i18n";
import { navigate } from "../router";
import { useStore } from "../store";
import { nameOf } from "../table/words";
import { Avatar } from "../ui/Avatar";
import { PageTitle, Problem } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { PageBar } from "../ui/PageBar";
import { RaceChart } from "./RaceChart";
import { ScoreBoard } from "./ScoreBoard";
import { ranking } from "./standings";

export function GameEnd({ table, page }: { table: TableState; page: RulesPage }) {
  const { run, problem, isBusy } = useAction();
  const company = useStore(useRoom().company);
  const [isChecking, setChecking] = useState(false);
  const names = table.winners.map((seat) => nameOf(table, seat));
  const hasWonAlone = names.length === 1 && table.winners[0] === table.seat;
  const playAgain = () =>
    run(async () => {
      const isWatching = table.seat === null;
      const id = isWatching ? company?.rematch : await openRematch(table, !!company?.is_shared);
      navigate(`/table/${id}`);
    });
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
      {company && (table.seat !== null || company.rematch) && (
        <button
          type="button"
          class="button primary large"
          aria-live="polite"
          disabled={isBusy}
          onClick={playAgain}
        >
          {t(company.rematch ? "end.join_rematch" : "end.again")}
        </button>
      )}
      {company?.is_shared && (
        <section class="sheet paper" aria-label={t("chat.title")}>
          <Chat />
        </section>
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
        <details class="more" onToggle={(event) => setChecking(event.currentTarget.open)}>
          <summary>{t("shuffles.title")}</summary>
          {isChecking && <ShuffleCheck table={table} />}
        </details>
      </section>
    </main>
  );
}
