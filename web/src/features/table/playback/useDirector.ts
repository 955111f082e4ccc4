import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  backend,
  type ChatLine,
  type Position,
  type RulesPage,
  type StartedTable,
} from "../../../backend";
import { bookmark } from "../../../shared/seats";
import { pace, settings } from "../../../shared/settings";
import { useLatest, useTimeout } from "../../../shared/ui";
import { needsBriefing, noteBriefed } from "../dialogs/briefings";
import { Passing } from "../passing/passing";
import { lineInWords } from "../room/Chat";
import { isHeard } from "../room/people/muted";
import { renamed } from "../room/people/renamed";
import { type Room, useRoom } from "../room/room";
import { noteCommitment } from "../room/shuffles";
import { announcement } from "../words";
import { Director } from "./director";
import { noteDeparture } from "./motion";
import { reactTo } from "./reactions";
import { firstUnreadResult, noteArrival } from "./seen";
import { chime, soundFor } from "./sounds";
import { useTurnAlert } from "./useTurnAlert";

const ANNOUNCEMENTS_KEPT = 12;

export function useDirector(table: StartedTable, page: RulesPage, onRestored: () => void) {
  const room = useRoom();
  const roomState = room.state.value;
  const [latest, setLatest] = useState<Position>(table);
  const latestPage = useLatest(page);

  const announcements = useSignal<{ id: number; text: string }[]>([]);
  const announce = (text: string | null) => {
    const kept = announcements.peek().slice(-ANNOUNCEMENTS_KEPT);
    if (text) announcements.value = [...kept, { id: (kept.at(-1)?.id ?? 0) + 1, text }];
  };

  const { director, passing } = useMemo(() => {
    const read = (at: number, token: string | null) => room.ask(backend.readTable, { at, token });
    const passing = room.isPassedRound ? new Passing(table, room, read) : null;
    noteArrival(table);
    const director = new Director(table, {
      pace,
      isWatched: () => !document.hidden,
      needsBriefing: (now) => needsBriefing(now, latestPage.current),
      unreadResult: firstUnreadResult,
      playsForcedCards: () => settings.value.playsForcedCards && !document.hidden,
      cue(cue, scene) {
        if (cue.kind === "move") noteDeparture(cue.seat, cue.move);
        const moment = cue.kind === "moment" ? cue.moment.kind : null;
        if (moment === "summary" && scene.table.turn === null)
          bookmark(table.id, scene.table.seq - 1);
        if (cue.kind === "deal" || cue.kind === "end" || cue.kind === "turn")
          bookmark(table.id, null);
        if (moment === "summary") passing?.hide();
        if (moment === "contract" && !document.hidden) noteBriefed(scene.table, latestPage.current);
        if (cue.kind === "turn" && room.isShared && !document.hidden) chime();
        soundFor(cue, scene.table);
        reactTo(cue, scene.table);
        announce(announcement(cue, renamed(scene, room.state.peek()), latestPage.current));
      },
      send: (seq, move) => room.move(seq, move),
      sendOnlyMove: ({ seq, legal_moves: [move = ""], passes_to: seat }) =>
        passing ? playLastCard(room, seat, seq) : room.move(seq, move),
      finishDeal: (deal) => room.ask(backend.finishDeal, { body: { deal } }),
    });
    return { director, passing };
  }, [table]);

  useEffect(() => {
    noteCommitment(table.id, table);
    const stopFollowing = room.follow((event) => {
      if (event.type === "state") return onRestored();
      noteCommitment(table.id, event.state);
      setLatest(event.state);
      director.receive(event);
      passing?.receive(event);
    });
    return () => {
      stopFollowing();
      director.stop();
    };
  }, [director]);
  useEffect(
    () => room.connection.subscribe(({ isUp }) => isUp && director.reconnected()),
    [director],
  );
  useEffect(() => readChatAloud(room, announce), []);
  // What has been read aloud may name somebody who has since deleted their player.
  const people = [...(roomState?.players ?? []), ...(roomState?.guests ?? [])];
  const known = useRef(people);
  useEffect(() => {
    const hasGone = known.current.some(({ who }) => who && !people.some((now) => now.who === who));
    if (hasGone) announcements.value = [];
    known.current = people;
  }, [roomState]);

  // Whoever wakes the phone may not be the one who put it down.
  useEffect(() => {
    const onChange = () => {
      passing?.hide();
      director.reconsider();
    };
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, [passing, director]);
  useEffect(() => director.reconsider(), [settings.value.playsForcedCards]);

  const isAwaited = latest.legal_moves.length > 0;
  useTurnAlert(room.isShared && isAwaited && latest.forced !== "pass" ? latest.seq : null);

  // No pause or dialog may eat into a timed turn.
  const isTimed = isAwaited && roomState?.clock?.seq === latest.seq && !roomState.is_slow;
  const spare = room.deadline - performance.now() - 1000 * (roomState?.turn_seconds ?? 0);
  useTimeout(isTimed ? spare : null, () => director.hurry(), [roomState, latest]);

  // No pause or dialog may hide a take-back, to which silence is consent.
  useEffect(() => {
    if (!room.isAskedToTakeBack) return;
    director.hurry();
    chime();
  }, [room.isAskedToTakeBack]);

  const wasStopped = director.scene.value.problem?.code === "take_back.play_holds";
  useEffect(() => {
    if (wasStopped && !room.awaitsTakeBack) director.reconnected();
  }, [wasStopped, room.awaitsTakeBack]);

  return { director, passing, announcements };
}

/** Plays for whoever the device would pass to, without showing their hand. */
async function playLastCard(room: Room, seat: number | null, seq: number) {
  const token = room.people.find((each) => each.seat === seat)?.token;
  const [move = ""] = (await room.ask(backend.readTable, { at: seq, token })).legal_moves;
  await room.ask(backend.makeMove, { body: { seq, move }, token });
}

function readChatAloud(room: Room, announce: (text: string) => void): () => void {
  const read = new WeakSet<ChatLine>();
  return room.chat.subscribe(({ fresh }) => {
    const isInSight = [...document.querySelectorAll<HTMLElement>(".chat")].some(
      (chat) => chat.offsetParent,
    );
    for (const line of fresh.filter((each) => !read.has(each))) {
      read.add(line);
      if (!isInSight && isHeard(line)) announce(lineInWords(line, room.state.value?.seat));
    }
  });
}
