import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { bookmark } from "../api/tables";
import type { Position, RulesPage, TableState } from "../api/types";
import { lineInWords } from "../friends/Chat";
import { useNudge } from "../friends/nudge";
import { type Room, useRoom } from "../friends/room";
import { notePromise } from "../friends/shuffles";
import { pace } from "../settings";
import { Store, useStore } from "../store";
import { Director, mustPass } from "./director";
import { claimLesson } from "./lessons";
import { noteDeparture } from "./motion";
import { chime, soundFor } from "./sounds";
import { announcement } from "./words";

const ANNOUNCEMENTS_KEPT = 12;

export interface Announcement {
  id: number;
  text: string;
}

/** Connects a director to the server, the speakers and the screen reader. */
export function useDirector(table: TableState, page: RulesPage, onRestored: () => void) {
  const room = useRoom();
  const company = useStore(room.company);
  const [latest, setLatest] = useState<Position>(table);
  const latestPage = useRef(page);
  latestPage.current = page;

  const { director, announcements, announce } = useMemo(() => {
    const announcements = new Store<Announcement[]>([]);
    const announce = (text: string | null) => {
      const id = (announcements.value.at(-1)?.id ?? 0) + 1;
      if (text)
        announcements.set([...announcements.value.slice(-ANNOUNCEMENTS_KEPT), { id, text }]);
    };
    const director = new Director(table, {
      pace,
      isWatched: () => !document.hidden,
      needsLesson: (now) => claimLesson(now, latestPage.current),
      cue(cue, scene) {
        if (cue.kind === "move") noteDeparture(cue.seat, cue.move);
        if (cue.kind === "moment" && cue.moment.kind === "summary")
          bookmark(table.id, scene.table.seq - 1);
        if (cue.kind === "deal" || cue.kind === "end" || cue.kind === "turn")
          bookmark(table.id, null);
        if (cue.kind === "turn" && room.company.value?.is_shared && !document.hidden) chime();
        soundFor(cue, scene);
        announce(announcement(cue, scene, latestPage.current));
      },
      send: (seq, move) => room.ask("POST", "/moves", { seq, move }),
    });
    return { director, announcements, announce };
  }, [table]);

  useEffect(() => {
    notePromise(table.id, table);
    const stops = [
      room.follow((message) => {
        if (message.type === "state") return onRestored();
        notePromise(table.id, message.state);
        setLatest(message.state);
        director.receive(message);
      }),
      room.connection.subscribe(() => room.connection.value.isUp && director.reconnected()),
      readChatAloud(room, announce),
      () => director.stop(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [director]);

  const isAwaited = latest.legal_moves.length > 0;
  useNudge(company?.is_shared && isAwaited && !mustPass(latest) ? latest.seq : null);

  // No pause or dialog may eat into a timed turn.
  useEffect(() => {
    if (!isAwaited || company?.clock?.seq !== latest.seq) return;
    const spare = room.deadline - performance.now() - 1000 * (company.turn_seconds ?? 0);
    const timer = setTimeout(() => director.hurry(), spare);
    return () => clearTimeout(timer);
  }, [company, latest]);

  return { director, announcements };
}

function readChatAloud(room: Room, announce: (text: string) => void): () => void {
  let last = 0;
  return room.talk.subscribe(() => {
    const isInSight = [...document.querySelectorAll<HTMLElement>(".chat")].some(
      (chat) => chat.offsetParent,
    );
    for (const line of room.talk.value.fresh.filter(({ id }) => id > last)) {
      last = line.id;
      if (!isInSight) announce(lineInWords(line));
    }
  });
}
