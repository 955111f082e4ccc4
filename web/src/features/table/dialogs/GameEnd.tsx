import { useState } from "preact/hooks";
import { backend, isOnDevice } from "../../../backend";
import { t } from "../../../shared/i18n";
import { KingSays } from "../../../shared/look/King";
import { navigate } from "../../../shared/router";
import { openRematch } from "../../../shared/seats";
import { ActionButton, Download, Link, PageBar } from "../../../shared/ui";
import { reviewPath } from "../../coach/paths";
import { lastStudyPath } from "../../coach/study";
import { ContestResults } from "../../contests/Results";
import { NextOpponents, useNextOpponents } from "../../court/NextOpponents";
import { isCelebrated, Podium } from "../../scores/Podium";
import { RaceChart } from "../../scores/RaceChart";
import { ScoreBoard } from "../../scores/ScoreBoard";
import { Chat } from "../room/Chat";
import { ClubLink } from "../room/ClubLink";
import { SeatQuestion } from "../room/guests/GuestList";
import { SeatRecovery } from "../room/guests/Watching";
import { PersonDialog } from "../room/people/PersonDialog";
import { useRoom } from "../room/room";
import { ShuffleCheck } from "../room/ShuffleCheck";
import { type GameProps, isContest, isFromStudy, isGuided } from "../words";
import { ChallengeButton } from "./ChallengeButton";
import { useResult } from "./clubResult";

export function GameEnd({ table, page }: GameProps) {
  const room = useRoom();
  const roomState = room.state.value;
  const isPlaying = table.seat !== null || room.isPassedRound;
  const [isChecking, setChecking] = useState(false);
  const result = useResult(table);
  const contest = table.occasion?.contest ?? roomState?.challenge;
  const isAgainstBots = table.players.every(({ bot }, seat) => bot || seat === table.seat);
  const isAlone = roomState && isAgainstBots && !table.occasion && !room.isShared;
  const next = useNextOpponents(isAlone ? table.players.flatMap(({ bot }) => bot ?? []) : []);
  const hasWon =
    isCelebrated(result.scores) &&
    (table.seat === null || result.scores.winners.some((seat) => seat === table.seat));
  const playAgain = async () => {
    const hasCompany = room.isShared || room.isPassedRound;
    navigate(`/table/${isPlaying ? await openRematch(table, hasCompany) : roomState?.rematch}`);
  };
  return (
    <main class="page game-end" data-game-over>
      <PageBar />
      <Podium {...result} heading="h1" subtitle={page.name} />
      {result.help && <p class="muted small">{result.help}</p>}
      {!result.title && (
        <KingSays
          mood={hasWon ? "laughing" : "winking"}
          line={t(hasWon ? "king.bravo" : "king.next_time")}
        />
      )}
      {contest && <ContestResults id={contest} />}
      <SeatQuestion />
      <PersonDialog stage="over" />
      {roomState?.is_shared && !isPlaying && !roomState.rematch && (
        <SeatRecovery roomState={roomState} />
      )}
      {roomState?.rematch && roomState.rematch_by && (
        <p class="rematch-by" role="status">
          {t("friends.rematch_by", { name: roomState.rematch_by })}
        </p>
      )}
      <ClubLink isMain={Boolean(roomState?.club?.night)} />
      {roomState && !table.occasion && (isPlaying || roomState.rematch) && (
        <ActionButton class="primary large start" aria-live="polite" act={playAgain}>
          {t(roomState.rematch ? "end.join_rematch" : "end.again")}
          {next?.step && <small> {next.step}</small>}
        </ActionButton>
      )}
      {isFromStudy(table) && (
        <Link to={lastStudyPath()} class="button primary large">
          {t("analysis.back")}
        </Link>
      )}
      {isGuided(table) && (
        <Link to="/" class="button primary large">
          {t("end.real_game")}
        </Link>
      )}
      <div class="buttons">
        <Link
          icon="chart"
          to={reviewPath(table.id)}
          class={isContest(table) ? "button primary" : "button"}
        >
          {t("review.open")}
        </Link>
        {isAgainstBots && !isFromStudy(table) && !isOnDevice(table.id) && <ChallengeButton />}
      </div>
      {next && <NextOpponents {...next} />}
      {room.isShared && (
        <section class="sheet paper" aria-label={t("chat.title")}>
          <Chat />
        </section>
      )}
      <section class="sheet paper stack">
        <h2>{t("end.race")}</h2>
        <RaceChart scores={table} />
        <h2>{t("board.title")}</h2>
        <ScoreBoard table={table} page={page} />
        <Download
          label={t("end.download")}
          name={`barbu-${table.id}.json`}
          load={() => backend.readRecord({ table_id: table.id })}
        />
        <details class="more" onToggle={(event) => setChecking(event.currentTarget.open)}>
          <summary>{t("shuffles.title")}</summary>
          {isChecking && <ShuffleCheck table={table} />}
        </details>
      </section>
    </main>
  );
}
