// A screen follows a table with no token, so it is never sent a hand, whoever's browser it is in.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { backend, type Message, type StartedTable, type TableState } from "../../backend";
import { preloadCourts } from "../../shared/cards/Card";
import { language } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { settings } from "../../shared/settings";
import {
  Offline,
  screenPath,
  useIsVisible,
  useLoaded,
  useTimeout,
  useWakeLock,
} from "../../shared/ui";
import { allowSound, isSoundAllowed } from "../table/playback/sounds";
import { Room, RoomContext } from "../table/room/room";
import { Game } from "./Game";
import { Gathering } from "./Gathering";
import { AWAKE_MINUTES, Loading } from "./parts";

/** A screen that is out of sight leaves the table, so that the phones show it again. */
export function TableOnScreen({ id }: { id: string }) {
  const [attempt, setAttempt] = useState(0);
  const hasSound = settings.value.sound && isSoundAllowed.value;
  useEffect(preloadCourts, []);
  useEffect(allowSound, []);
  if (!useIsVisible()) return null;
  const rejoin = () => setAttempt((count) => count + 1);
  return <Joining key={`${attempt} ${hasSound}`} id={id} hasSound={hasSound} onStale={rejoin} />;
}

interface JoiningProps {
  id: string;
  hasSound: boolean;
  /** The server has gone back to a backup. */
  onStale(): void;
}

function Joining({ id, ...rest }: JoiningProps) {
  const table = useLoaded(id, () => backend.readTable({ table_id: id }));
  return table.value ? <Connected first={table.value} {...rest} /> : <Loading {...table} />;
}

const hasStarted = (table: TableState): table is StartedTable => table.deal !== null;

function Connected({ first, hasSound, onStale }: Omit<JoiningProps, "id"> & { first: TableState }) {
  const [table, setTable] = useState(first);
  const [reason, setReason] = useState<Message>();
  const [room] = useState(
    () =>
      new Room({ table, token: null, people: [] }, (_, why) => setReason(why), false, { hasSound }),
  );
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
    () => backend.readTableRules({ table_id: room.id, lang: language() }),
    `${language()} ${table.players.length}`,
  );
  const roomState = room.state.value;
  useWakeLock(table.deal ? null : (roomState?.seating ?? null), AWAKE_MINUTES);
  // A game that was over when the screen came has no last trick to wait for.
  const rematch = first.is_over ? roomState?.rematch : null;
  useTimeout(rematch ? 0 : null, () => rematch && follow(rematch), [rematch]);

  if (reason) return <Loading problem={reason} reload={onStale} />;
  if (!page.value) return <Loading {...page} />;
  // Until the socket has let it in, the table may be one that only this browser's player may see.
  const isShown = roomState && !rematch;
  return (
    <RoomContext.Provider value={room}>
      {isShown &&
        (hasStarted(table) ? (
          <Game table={table} page={page.value} onStale={onStale} onRematch={follow} />
        ) : (
          <Gathering id={room.id} roomState={roomState} page={page.value} />
        ))}
      <Offline {...room.connection.value} />
    </RoomContext.Provider>
  );
}

const follow = (id: string) => navigate(screenPath({ kind: "table", id }), { replace: true });
