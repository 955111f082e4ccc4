import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { request } from "../api/http";
import { bookmark, dropToken, type Joined, joinTable } from "../api/tables";
import type { RulesPage, TableState } from "../api/types";
import { useLoaded } from "../api/useLoaded";
import { preloadCourts } from "../cards/Card";
import { ANSWER, reviewPath } from "../coach/paths";
import { Room, RoomContext } from "../friends/room";
import { WaitingRoom } from "../friends/WaitingRoom";
import { suggestedRules } from "../home/choice";
import { describe, language, type Message, t } from "../i18n";
import { Link, navigate } from "../router";
import { GameEnd } from "../scores/GameEnd";
import { type Store, useStore } from "../store";
import { Dialog } from "../ui/Dialog";
import { Offline } from "../ui/Offline";
import { Pending } from "../ui/PageBar";
import { Table } from "./Table";
import { type Announcement, useDirector } from "./useDirector";

export function TableScreen({ id }: { id: string }) {
  const [arrivals, setArrivals] = useState(0);
  // The server has gone back to a backup, so nothing on the screen can be trusted.
  const startAgain = () => {
    bookmark(id, null);
    setArrivals((count) => count + 1);
  };
  return <Arrival key={arrivals} id={id} onRestored={startAgain} />;
}

function Arrival({ id, onRestored }: { id: string; onRestored(): void }) {
  const joined = useLoaded(id, () => joinTable(id));
  const [loss, setLoss] = useState<Message | null>(null);
  useEffect(preloadCourts, []);
  const rejoin = (reason: Message) => {
    dropToken(id);
    setLoss(reason.code === "table.unknown" ? null : { code: "table.seat_gone", params: {} });
    joined.reload();
  };
  if (joined.problem?.code === "contest.sealed") {
    return (
      <Pending {...joined}>
        <Link to={`/daily/${suggestedRules()}`} class="button primary large">
          {t("contest.kinds.daily")}
        </Link>
      </Pending>
    );
  }
  if (joined.problem || !joined.value) return <Pending {...joined} />;
  return (
    <>
      <Visit
        key={joined.value.token}
        joined={joined.value}
        onSeated={joined.reload}
        onGone={rejoin}
        onRestored={onRestored}
      />
      {loss && !joined.value.token && (
        <Dialog
          title={t("friends.watching")}
          action={t("table.understood")}
          onClose={() => setLoss(null)}
        >
          <p>{describe(loss)}</p>
        </Dialog>
      )}
    </>
  );
}

interface VisitProps {
  joined: Joined;
  onSeated(): void;
  onGone(reason: Message): void;
  onRestored(): void;
}

/** Everything that is done with one token, or with none. */
function Visit({ joined, onSeated, onGone, onRestored }: VisitProps) {
  const [room] = useState(() => new Room(joined, onGone));
  const [table, setTable] = useState(joined.table);
  useEffect(() => () => room.close(), []);
  useLayoutEffect(() => {
    if (table.deal) return;
    const stop = room.follow((message) => {
      if (message.type !== "state") return;
      if (message.state.deal) stop(); // what comes next is the director's
      setTable(message.state);
    });
    return stop;
  }, []);
  const page = useLoaded(`${language()} ${table.players.length}`, () =>
    request<RulesPage>(`/tables/${room.id}/rules?lang=${language()}`, { token: room.token }),
  );
  if (!page.value) return <Pending {...page} />;
  return (
    <RoomContext.Provider value={room}>
      {table.deal ? (
        <Session table={table} page={page.value} onRestored={onRestored} />
      ) : (
        <WaitingRoom page={page.value} onSeated={onSeated} />
      )}
      <Offline connection={room.connection} />
    </RoomContext.Provider>
  );
}

interface SessionProps {
  table: TableState;
  page: RulesPage;
  onRestored(): void;
}

function Session({ table, page, onRestored }: SessionProps) {
  const { director, announcements } = useDirector(table, page, onRestored);
  const scene = useStore(director.scene);
  const origin = table.occasion?.origin;
  const isPractised = origin && (scene.table.deal.index > origin.deal || scene.table.is_over);
  useEffect(() => {
    if (!isPractised) return;
    const answer = reviewPath(origin.review, table.seat ?? 0, origin.deal, origin.index) + ANSWER;
    navigate(answer, { replace: true });
  }, [isPractised]);
  if (isPractised) return null;
  if (scene.table.is_over) return <GameEnd table={scene.table} page={page} />;
  return (
    <>
      <Table director={director} scene={scene} page={page} />
      <Announcer announcements={announcements} />
    </>
  );
}

function Announcer({ announcements }: { announcements: Store<Announcement[]> }) {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label={t("table.moves")}>
      {useStore(announcements).map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
