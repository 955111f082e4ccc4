import { useState } from "preact/hooks";
import { openRematch } from "../api/tables";
import type { RulesPage, TableState } from "../api/types";
import { useAction } from "../api/useAction";
import { ContestResults } from "../coach/Contest";
import { Dare } from "../coach/Dare";
import { reviewPath } from "../coach/paths";
import { Chat } from "../friends/Chat";
import { useRoom } from "../friends/room";
import { ShuffleCheck } from "../friends/ShuffleCheck";
import { t } from "../i18n";
import { Link, navigate } from "../router";
import { useStore } from "../store";
import { isContest } from "../table/words";
import { Problem } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { PageBar } from "../ui/PageBar";
import { Podium } from "./Podium";
import { RaceChart } from "./RaceChart";
import { ScoreBoard } from "./ScoreBoard";

export function GameEnd({ table, page }: { table: TableState; page: RulesPage }) {
  const { run, problem, isBusy } = useAction();
  const company = useStore(useRoom().company);
  const [isChecking, setChecking] = useState(false);
  const contest = table.occasion?.contest ?? company?.challenge;
  const isAgainstBots = table.players.every(({ bot }, seat) => bot || seat === table.seat);
  const playAgain = () =>
    run(async () => {
      const isWatching = table.seat === null;
      const id = isWatching ? company?.rematch : await openRematch(table, !!company?.is_shared);
      navigate(`/table/${id}`);
    });
  return (
    <main class="page game-end">
      <PageBar />
      <Podium scores={table} heading="h1" subtitle={page.name} />
      <Problem reason={problem} />
      {contest && <ContestResults id={contest} />}
      {company && !table.occasion && (table.seat !== null || company.rematch) && (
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
      {table.occasion?.kind === "lesson" && (
        <Link to="/" class="button primary large">
          {t("end.real_game")}
        </Link>
      )}
      <div class="buttons">
        <Link to={reviewPath(table.id)} class={isContest(table) ? "button primary" : "button"}>
          <Icon name="chart" />
          {t("review.open")}
        </Link>
        {isAgainstBots && <Dare contest={contest} />}
      </div>
      {company?.is_shared && (
        <section class="sheet paper" aria-label={t("chat.title")}>
          <Chat />
        </section>
      )}
      <section class="sheet paper stack">
        <h2>{t("end.race")}</h2>
        <RaceChart scores={table} />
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
