import "./table.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { backend, type Message, type RulesPage, reasonOf } from "../backend";
import { isCard } from "../cards/notation";
import { HintButton, HintLine, useHint } from "../coach/Hint";
import { Options } from "../coach/Options";
import { Chat, ChatButton, ChatOverTable } from "../friends/Chat";
import { useRoom } from "../friends/room";
import { t } from "../i18n";
import { KingTaken } from "../look/KingTaken";
import type { Holder } from "../passing/holder";
import { ScoreBoard } from "../scores/ScoreBoard";
import { nameOf } from "../scores/words";
import { pace, settings } from "../settings";
import { Button, Dialog, IconButton, PageTitle } from "../ui";
import { Centre } from "./Centre";
import { DealSummary } from "./DealSummary";
import type { Director, Scene } from "./director";
import { seatsClockwise } from "./geometry";
import { Hand } from "./Hand";
import { Handover } from "./Handover";
import { useShortcut, useSingleTaps } from "./input";
import { Lesson } from "./Lesson";
import { OpenPanel, type Panel } from "./Panels";
import { Prompt } from "./Prompt";
import { Seat } from "./Seat";
import { TableBar } from "./TableBar";
import { about, isContest } from "./words";

const REFUSAL_MS = 4000;

interface TableProps {
  director: Director;
  /** Where the device is passed round. */
  holder: Holder | null;
  scene: Scene;
  page: RulesPage;
}

export function Table({ director, holder, scene, page }: TableProps) {
  const { table, moment, isReady } = scene;
  const [panel, setPanel] = useState<Panel | "hint" | null>(null);
  const [refusal, setRefusal] = useRefusal(`${table.seq} ${isReady}`);
  const [pick, setPick] = useState<{ card: string; seq: number } | null>(null);
  const picked = isReady && pick?.seq === table.seq ? pick.card : null;
  const room = useRoom();
  const isShared = room.state.value?.is_shared ?? false;
  const [isChatting, setChatting] = useState(false);
  const hint = useHint(scene, setRefusal);
  const { advice } = hint;
  const naming = { players: table.players, page, isDoubling: table.deal.phase === "doubling" };
  const board = useRef<HTMLElement>(null);
  useEffect(() => {
    const row = board.current?.querySelector<HTMLElement>(".current");
    if (row) board.current?.scrollTo(0, row.offsetTop - board.current.clientHeight / 4);
  }, [table.deal.index]);
  useSingleTaps();
  useShortcut("h", () => hint.isPossible && (advice ? open("hint") : hint.ask()));
  const open = (opened: Panel | "hint" | null) => {
    director.hold(opened !== null && !isShared);
    setPanel(opened);
  };
  const play = (move: string) => {
    const needsConfirming = settings.value.confirmsCards && isCard(move) && move !== picked;
    if (needsConfirming) setPick({ card: move, seq: table.seq });
    else void director.play(move);
  };
  const choice = holder?.lastChoice.value;
  const lastChoice = holder ? (choice?.seq ?? null) : table.last_choice;
  const takeBack = () =>
    room.ask(backend.askToTakeBack, { body: { seq: lastChoice ?? 0 } }).catch(setRefusal);
  const next = holder?.awaited(director.scene.value) ?? null;
  const proceed = () => director.proceed();
  const [own = 0, ...others] = seatsClockwise(table);

  return (
    <div class="room" style={{ "--pace": pace() }}>
      <main class="table" data-seq={table.seq} data-ready={isReady}>
        <PageTitle text={page.name} class="unseen" />
        <TableBar table={table} page={page} onOpen={open} />
        <div class="felt" style={{ "--others": others.length }} data-others={others.length}>
          {others.map((seat) => (
            <Seat key={seat} scene={scene} seat={seat} />
          ))}
          <Centre scene={scene} page={page} advice={advice} onPlay={play} onSkip={proceed} />
          {isChatting && <ChatOverTable onClose={() => setChatting(false)} />}
        </div>
        <div class="near">
          <HintLine advice={advice} naming={naming} />
          <div class="prompt-row">
            {(holder || table.seat !== null) && !isContest(table) && (
              <IconButton
                icon="undo"
                label={
                  choice
                    ? t("passing.take_back", { name: nameOf(table, choice.seat) })
                    : t("friends.take_back")
                }
                disabled={lastChoice === null}
                onClick={takeBack}
              />
            )}
            <Prompt
              scene={scene}
              page={page}
              refusal={refusal}
              picked={picked}
              onPlay={play}
              onRefuse={setRefusal}
            />
            {isShared && (
              <ChatButton isOpen={isChatting} onClick={() => setChatting(!isChatting)} />
            )}
          </div>
          <div class="own">
            <Seat scene={scene} seat={own} />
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
          <Hand
            table={moment?.kind === "cut" ? { ...table, hand: [] } : table}
            isReady={isReady}
            picked={picked}
            advice={advice}
            onPlay={play}
            onRefuse={setRefusal}
          />
          {holder && next !== null && (
            <Handover
              key={table.seq}
              name={nameOf(table, next)}
              onShow={() => holder.show(next).catch((error) => setRefusal(reasonOf(error)))}
            />
          )}
          {!holder && table.seat === null && <p class="watching muted">{t("friends.watching")}</p>}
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
      {moment?.kind === "lesson" && <Lesson table={table} page={page} onClose={proceed} />}
      {moment?.kind === "summary" && (
        <DealSummary table={table} page={page} result={moment.result} onClose={proceed} />
      )}
      {panel === "hint" && (
        <Dialog title={t("hint.options")} onClose={() => open(null)}>
          {advice && <Options advice={advice} naming={naming} />}
        </Dialog>
      )}
      {panel && panel !== "hint" && (
        <OpenPanel panel={panel} table={table} page={page} onOpen={open} />
      )}
    </div>
  );
}

/** Why a tapped card was refused. It fades by itself, or as soon as the situation changes. */
function useRefusal(situation: string): [Message | null, (reason: Message) => void] {
  const [shown, setShown] = useState<{ reason: Message; situation: string } | null>(null);
  useEffect(() => {
    const timer = shown && setTimeout(() => setShown(null), REFUSAL_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [shown]);
  return [
    shown?.situation === situation ? shown.reason : null,
    (reason) => setShown({ reason, situation }),
  ];
}
