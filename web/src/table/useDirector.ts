import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Refusal, reasonOf, request } from "../api/http";
import { LiveConnection } from "../api/live";
import type { Joined } from "../api/tables";
import type { RulesPage, TableState } from "../api/types";
import { pace, settings } from "../settings";
import { Store } from "../store";
import { Director } from "./director";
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
      needsLesson,
      cue(cue, scene) {
        if (cue.kind === "move") noteDeparture(cue.seat, cue.move);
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
      onConnection: setConnected,
    });
    live.current = connection;
    return () => {
      connection.close();
      director.stop();
    };
  }, [director, table, token]);

  return { director, announcements, isConnected };
}

function needsLesson(table: TableState): boolean {
  const key = `${table.rules}/${table.deal.contract}`;
  const { explained } = settings.value;
  if (explained.includes(key)) return false;
  settings.patch({ explained: [...explained, key] });
  return true;
}
