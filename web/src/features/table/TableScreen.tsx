import type { Signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { backend, isOnDevice, type StartedTable, type TableState } from "../../backend";
import { preloadCourts } from "../../shared/cards/Card";
import { sendFinishedGames } from "../../shared/finished-games";
import { type Code, describe, language, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { bookmark, dropToken, type Joined, joinTable } from "../../shared/seats";
import {
  AboveDialogs,
  Dialog,
  Link,
  Offline,
  PageTitle,
  Pending,
  SheetPage,
  useLoaded,
} from "../../shared/ui";
import { ANSWER, originPath } from "../coach/paths";
import { player } from "../player/sync";
import { suggestedRules } from "../rules/choice";
import { DealSummary } from "./dialogs/DealSummary";
import { GameEnd } from "./dialogs/GameEnd";
import { GameTable } from "./GameTable";
import { firstUnreadResult, forgetBriefingRead } from "./playback/seen";
import { useDirector } from "./playback/useDirector";
import { SeatQuestion } from "./room/guests/GuestList";
import { useLetIn } from "./room/guests/useLetIn";
import { PersonDialog } from "./room/people/PersonDialog";
import { renamed } from "./room/people/renamed";
import { Room, RoomContext, useRoom } from "./room/room";
import { SealedTable } from "./room/waiting/SealedTable";
import { WaitingRoom } from "./room/waiting/WaitingRoom";
import type { GameProps } from "./words";

export function TableScreen({ id }: { id: string }) {
  const [attempt, setAttempt] = useState(0);
  // The server has gone back to a backup, or a watcher has been given a seat.
  const startAgain = () => {
    bookmark(id, null);
    forgetBriefingRead(id);
    setAttempt((count) => count + 1);
  };
  return <Joining key={attempt} id={id} onRestored={startAgain} />;
}

function Joining({ id, onRestored }: { id: string; onRestored(): void }) {
  const joined = useLoaded(id, () => joinTable(id));
  /** The joining that has ended while this device was seated or a guest. */
  const [lost, setLost] = useState<Joined | null>(null);
  const [told, setTold] = useState<Joined | null>(null);
  useEffect(preloadCourts, []);
  const rejoin = (wasIn: boolean) => {
    dropToken(id);
    setLost((wasIn && joined.value) || null);
    joined.reload();
  };
  const ended = lost && player.value.ended;
  const ending = ended && t(`player.ended.${ended}`);
  if (joined.problem?.code === "parting.sent_away")
    return <Out text={sentence("parting.sent_away")} />;
  if (joined.problem && ending) return <Out text={ending} />;
  if (joined.problem?.code === "contest.sealed") {
    return (
      <Pending {...joined}>
        <Link to={`/daily/${suggestedRules()}`} class="button primary large">
          {t("contest.kinds.daily")}
        </Link>
      </Pending>
    );
  }
  if (joined.problem?.code === "night.sealed") {
    return <SealedTable id={id} reason={joined.problem} onLetIn={onRestored} />;
  }
  if (joined.problem || !joined.value) return <Pending {...joined} />;
  const { parting, token, people } = joined.value;
  const isUntold = !token && !people.length && ![lost, told].includes(joined.value);
  // Somebody who gave up their seat and has come back to watch needs no reminder.
  const isNews = parting && (lost || parting !== "left");
  const why = isNews
    ? sentence(`parting.${parting}`)
    : ending || (lost && sentence("parting.other"));
  return (
    <>
      <Connected
        key={joined.value}
        joined={joined.value}
        onSeated={joined.reload}
        onGone={rejoin}
        onRestored={onRestored}
      />
      {isUntold && why && (
        <Dialog
          title={t("friends.watching")}
          action={t("table.understood")}
          onClose={() => setTold(joined.value ?? null)}
        >
          <p>{why}</p>
          {parting === "moved" && <p>{t("switching.not_you")}</p>}
        </Dialog>
      )}
    </>
  );
}

const sentence = (code: Code) => `${describe({ code, params: {} })}.`;

/** Says why this device can no longer even watch. */
function Out({ text }: { text: string }) {
  return (
    <SheetPage title={t("person.out")}>
      <p role="alert">{text}</p>
      <Link icon="home" to="/" class="button primary">
        {t("app.home")}
      </Link>
    </SheetPage>
  );
}

const hasStarted = (table: TableState): table is StartedTable => table.deal !== null;

interface ConnectedProps {
  joined: Joined;
  onSeated(): void;
  onGone(wasIn: boolean): void;
  onRestored(): void;
}

/** Keeps the connection open. It is mounted afresh whenever the table is joined again. */
function Connected({ joined, onSeated, onGone, onRestored }: ConnectedProps) {
  const [room] = useState(() => new Room(joined, onGone));
  const [table, setTable] = useState(joined.table);
  useEffect(() => () => room.close(), []);
  useLayoutEffect(() => {
    if (table.deal) return;
    const stop = room.follow((event) => {
      if (event.type !== "state") return;
      if (event.state.deal) stop(); // the director follows the later events
      setTable(event.state);
    });
    return stop;
  }, []);
  const page = useLoaded(
    room.id,
    () => backend.readTableRules({ table_id: room.id, lang: language(), token: room.token }),
    `${language()} ${table.players.length}`,
  );
  if (!page.value) return <Pending {...page} />;
  return (
    <RoomContext.Provider value={room}>
      <AboveDialogs.Provider value={<SeatQuestion />}>
        {hasStarted(table) ? (
          <Game table={table} page={page.value} onRestored={onRestored} />
        ) : (
          <WaitingRoom page={page.value} onSeated={onSeated} />
        )}
      </AboveDialogs.Provider>
      <Offline {...room.connection.value} />
    </RoomContext.Provider>
  );
}

function Game({ table, page, onRestored }: GameProps & { onRestored(): void }) {
  const { director, passing, announcements } = useDirector(table, page, onRestored);
  const room = useRoom();
  const staged = director.scene.value;
  const scene = useMemo(() => renamed(staged, room.state.value), [staged, room.state.value]);
  const origin = table.occasion?.origin;
  const isPractised = origin && (scene.table.deal.index > origin.deal || scene.table.is_over);
  useEffect(() => {
    if (isPractised) navigate(originPath(origin, table.seat) + ANSWER, { replace: true });
  }, [isPractised]);
  useLetIn(room, table.seat === null, onRestored);
  useEffect(
    () => director.seatLatecomers(room.state.value?.players ?? []),
    [staged.isReady, room.state.value],
  );
  useEffect(() => {
    if (isOnDevice(table.id) && scene.table.is_over) void sendFinishedGames();
  }, [scene.table.is_over]);
  if (isPractised) return null;
  if (scene.table.is_over) {
    const result = firstUnreadResult(scene.table);
    if (!result) return <GameEnd table={scene.table} page={page} />;
    return (
      <main class="page">
        <PageTitle text={page.name} class="unseen" />
        <SeatQuestion />
        <DealSummary table={scene.table} page={page} result={result} />
      </main>
    );
  }
  const seen = passing?.seen(scene) ?? (room.awaitsTakeBack ? { ...scene, isReady: false } : scene);
  return (
    <>
      <GameTable director={director} passing={passing} scene={seen} page={page} />
      <PersonDialog stage="playing" />
      <Announcer announcements={announcements} />
    </>
  );
}

function Announcer({ announcements }: { announcements: Signal<{ id: number; text: string }[]> }) {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label={t("table.moves")}>
      {announcements.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
