import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Refusal, reasonOf, request } from "../api/http";
import { LiveConnection } from "../api/live";
import { bookmark, type Joined } from "../api/tables";
import type { RulesPage } from "../api/types";
import { pace } from "../settings";
import { Store } from "../store";
import { Director } from "./director";
import { claimLesson } from "./lessons";
import { noteDeparture } from "./motion";
import { soundFor } from "./sounds";
import { announcement } from "./words";

const ANNOUNCEMENTS_KEPT = 12;

export interface Announcement {
  id: number;
  text: string;
}

/** Connects a director to the server, the speakers and the screen reader. */
export function useDirector({ table, token }: Joined, page: RulesPage) {
  const [isConnected, setConnected] = useState(true);
  const latestPage = useRef(page);
  latestPage.current = page;
  const live = useRef<LiveConnection | null>(null);

  const { director, announcements } = useMemo(() => {
    const announcements = new Store<Announcement[]>([]);
    const director = new Director(table, {
      pace,
      needsLesson: (now) => claimLesson(now, latestPage.current),
      cue(cue, scene) {
        if (cue.kind === "move") noteDeparture(cue.seat, cue.move);
        if (cue.kind === "moment" && cue.moment.kind === "summary")
          bookmark(table.id, scene.table.seq - 1);
        if (cue.kind === "deal" || cue.kind === "end") bookmark(table.id, null);
        soundFor(cue, scene);
        const text = announcement(cue, scene, latestPage.current);
        const id = (announcements.value.at(-1)?.id ?? 0) + 1;
        if (text)
          announcements.set([...announcements.value.slice(-ANNOUNCEMENTS_KEPT), { id, text }]);
      },
      async send(seq, move) {
        try {
          await request(`/tables/${table.id}/moves`, { token, body: { seq, move } });
        } catch (error) {
          if (error instanceof Refusal && error.status === 409) live.current?.reconnect();
          throw reasonOf(error);
        }
      },
    });
    return { director, announcements };
  }, [table, token]);

  useEffect(() => {
    const connection = new LiveConnection(table.id, token, table.seq, {
      onMessage: (message) => director.receive(message),
      onConnection(isUp) {
        setConnected(isUp);
        if (isUp) director.reconnected();
      },
    });
    live.current = connection;
    return () => {
      connection.close();
      director.stop();
    };
  }, [director, table, token]);

  return { director, announcements, isConnected };
}
