import "./table.css";
import "./side-board.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Message, type RulesPage, reasonOf } from "../../backend";
import { t } from "../../shared/i18n";
import { KingTaken } from "../../shared/look/KingTaken";
import { pace } from "../../shared/settings";
import { Button, Dialog, PageTitle } from "../../shared/ui";
import { Explained } from "../coach/Options";
import { ScoreBoard } from "../scores/ScoreBoard";
import { nameOf } from "../scores/words";
import { Briefing } from "./dialogs/Briefing";
import { DealSummary } from "./dialogs/DealSummary";
import { OpenPanel, type Panel } from "./dialogs/Panels";
import { useRecap } from "./dialogs/Recap";
import { Centre } from "./felt/Centre";
import { DoubleArrows } from "./felt/DoubleArrows";
import { handLength, MOST_SEATS_IN_A_ROW, seatsByEdge, seatsClockwise } from "./felt/geometry";
import { Seat, SeatList } from "./felt/Seat";
import { MoreBelow } from "./MoreBelow";
import { Handover } from "./passing/Handover";
import type { Passing } from "./passing/passing";
import { useFocus } from "./play/focus";
import { Hand } from "./play/Hand";
import { HintButton, HintLine, useHint } from "./play/Hint";
import { isIdleTap, useShortcut, useSingleTaps } from "./play/input";
import { Prompt } from "./play/Prompt";
import { TakeBackButton } from "./play/TakeBackButton";
import { usePick } from "./play/usePick";
import type { Director, Scene } from "./playback/director";
import { Chat, ChatButton, ChatOverTable } from "./room/Chat";
import { WatcherBar } from "./room/guests/Watching";
import { useRoom } from "./room/room";
import { TableBar } from "./TableBar";
import { about, isContest } from "./words";

const REFUSAL_MS = 4000;

type Opened = Panel | "hint" | "seats" | null;

interface TableProps {
  director: Director;
  /** Where the device is passed round. */
  passing: Passing | null;
  scene: Scene;
  page: RulesPage;
}

export function GameTable({ director, passing, scene: staged, page }: TableProps) {
  const [panel, setPanel] = useState<Opened>(null);
  const [refusal, setRefusal] = useRefusal(staged);
  const hint = useHint(staged, setRefusal);
  const scene = hint.isAwaited ? { ...staged, isReady: false } : staged;
  const { table, moment, isReady } = scene;
  const play = (move: string) => void director.play(move);
  const { pick, choose } = usePick(scene, !passing, play, setRefusal);
  const room = useRoom();
  const isShared = room.state.value?.is_shared ?? false;
  const [isChatting, setChatting] = useState(false);
  const { advice } = hint;
  const naming = { players: table.players, page, isDoubling: table.deal.phase === "doubling" };
  const board = useRef<HTMLElement>(null);
  useEffect(() => {
    const row = board.current?.querySelector<HTMLElement>(".current");
    if (row) board.current?.scrollTo(0, row.offsetTop - board.current.clientHeight / 4);
  }, [table.deal.index]);
  const main = useFocus(`${table.seq} ${isReady}`);
  useSingleTaps();
  useShortcut("h", () => hint.isPossible && (advice ? open("hint") : hint.ask()));
  const open = (opened: Opened) => {
    director.suspend(opened !== null && !isShared);
    setPanel(opened);
  };
  const isAsked = room.isAskedToTakeBack;
  useEffect(() => void (isAsked && open(null)), [isAsked]); // silence counts as consent
  useRecap(scene, () => open("recap"));
  const next = passing?.awaited(director.scene.value) ?? null;
  const proceed = () => director.proceed();
  const [own = 0, ...others] = seatsClockwise(table);
  const seatAt = (seat: number) => (
    <Seat key={seat} scene={scene} seat={seat} onOpen={() => open("seats")} />
  );

  return (
    <div class="room" style={{ "--pace": pace() }}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: a pause ends by itself */}
      <main
        ref={main}
        class="table"
        tabIndex={-1}
        data-seq={table.seq}
        data-ready={isReady}
        onClick={(event) => isIdleTap(event) && proceed()}
      >
        <PageTitle text={page.name} class="unseen" />
        <TableBar table={table} page={page} onOpen={open} />
        <div class="felt" data-crowded={others.length > MOST_SEATS_IN_A_ROW}>
          <div class="places" style={{ "--others": others.length }}>
            {Object.entries(seatsByEdge(table)).map(
              ([edge, seats]) =>
                seats.length > 0 && (
                  <div key={edge} class={`edge ${edge}`} style={{ "--count": seats.length }}>
                    {seats.map(seatAt)}
                  </div>
                ),
            )}
            <Centre
              scene={scene}
              page={page}
              advice={advice}
              picked={pick?.card ?? null}
              onPlay={choose}
            />
          </div>
        </div>
        {isChatting && <ChatOverTable onClose={() => setChatting(false)} />}
        <DoubleArrows table={table} />
        <div class="near" data-length={handLength(table.deal.hand_size)}>
          <MoreBelow />
          <div class="own">
            {seatAt(own)}
            <HintButton hint={hint} onMore={() => open("hint")} />
            {table.deal.tricks && (
              <Button
                icon="again"
                class="last-trick-button"
                disabled={!table.deal.tricks.last}
                onClick={() => open("last_trick")}
              >
                <span>{t("table.last_trick")}</span>
              </Button>
            )}
          </div>
          <HintLine advice={advice} naming={naming} isGuided={table.occasion?.kind === "lesson"} />
          <div class="prompt-row">
            {(passing || table.seat !== null) && !isContest(table) && (
              <TakeBackButton table={table} passing={passing} onRefuse={setRefusal} />
            )}
            <Prompt
              scene={scene}
              page={page}
              refusal={refusal}
              isCoachAwaited={hint.isAwaited}
              pick={pick}
              onPlay={play}
              onRefuse={setRefusal}
            />
            {isShared && (
              <ChatButton isOpen={isChatting} onClick={() => setChatting(!isChatting)} />
            )}
          </div>
          <Hand
            table={moment?.kind === "cut" ? { ...table, hand: [] } : table}
            isReady={isReady}
            pick={pick}
            advice={advice}
            onChoose={choose}
          />
          {passing && next !== null && (
            <Handover
              key={table.seq}
              name={nameOf(table, next)}
              onShow={() => passing.show(next).catch((error) => setRefusal(reasonOf(error)))}
            />
          )}
          {!passing && table.seat === null && <WatcherBar />}
        </div>
        {moment?.kind === "king" && (
          <KingTaken
            text={about(table, moment.winner, "said.king")}
            points={moment.points}
            deal={table.deal.index}
            onClose={proceed}
          />
        )}
      </main>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <aside ref={board} class="side-board paper stack" aria-label={t("board.title")} tabIndex={0}>
        <h2>{page.name}</h2>
        <ScoreBoard table={table} page={page} />
        {isShared && <Chat />}
      </aside>
      {moment?.kind === "briefing" && <Briefing table={table} page={page} onClose={proceed} />}
      {moment?.kind === "summary" && (
        <DealSummary table={table} page={page} result={moment.result} onClose={proceed} />
      )}
      {panel === "hint" && (
        <Dialog title={t("hint.title")} onClose={() => open(null)}>
          {advice && (
            <Explained advice={advice} naming={naming} winner={table.winner} withFigures />
          )}
        </Dialog>
      )}
      {panel === "seats" && (
        <Dialog title={t("table.seats")} onClose={() => open(null)}>
          <SeatList table={table} />
        </Dialog>
      )}
      {panel && panel !== "hint" && panel !== "seats" && (
        <OpenPanel
          panel={panel}
          table={table}
          page={page}
          onOpen={open}
          onFinish={() => director.finishDeal()}
        />
      )}
    </div>
  );
}

/** Why a tapped card was refused. It fades by itself, or as soon as the situation changes. */
function useRefusal({ table, isReady }: Scene): [Message | null, (reason: Message) => void] {
  const [shown, setShown] = useState<{ reason: Message; seq: number } | null>(null);
  useEffect(() => {
    const timer = shown && setTimeout(() => setShown(null), REFUSAL_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [shown]);
  const isCurrent = shown?.seq === table.seq && !(isReady && shown.reason.code === "prompt.wait");
  return [isCurrent ? shown.reason : null, (reason) => setShown({ reason, seq: table.seq })];
}
