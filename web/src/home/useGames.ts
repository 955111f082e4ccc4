import { useEffect, useState } from "preact/hooks";
import {
  backend,
  mayHaveGamesOnDevice,
  padsOnDevice,
  playsOnDevice,
  tablesOnDevice,
} from "../backend";
import { forgetUnlisted, listRemembered } from "../pad/remembered";
import { hasServer } from "../site";
import { isRemoved, useLoaded } from "../ui";
import { listed } from "./listed";

/** The server's and the device's. Neither waits for the other. */
export function useGames() {
  const here = useLoaded("device", async () =>
    mayHaveGamesOnDevice() ? Promise.all([tablesOnDevice(), padsOnDevice()]) : undefined,
  );
  const there = useLoaded("server", async () =>
    hasServer ? Promise.all([backend.listTables(), backend.listPads()]) : undefined,
  );
  useEffect(() => {
    if (there.value) void forgetUnlisted(there.value[1]);
  }, [there.value]);
  const remembered = useLoaded("remembered", listRemembered);
  const [tables = [], pads = remembered.value ?? []] = there.value ?? [];
  const [ownTables = [], ownPads = []] = here.value ?? [];
  const isOffline = there.problem?.code === "app.unreachable" && playsOnDevice();
  const [forgotten, setForgotten] = useState<string[]>([]);
  const games = listed([...tables, ...ownTables], [...pads, ...ownPads]);
  return {
    games: games.filter(({ id }) => !isRemoved(id) && !forgotten.includes(id)),
    isWhole: "value" in here && ("value" in there || isOffline),
    isOffline,
    problem: here.problem ?? (isOffline ? undefined : there.problem),
    forget(id: string) {
      setForgotten((ids) => [...ids, id]);
      there.reload(); // which also drops what is remembered of a pad
    },
    reload() {
      setForgotten([]); // an import may have brought one back
      here.reload();
      there.reload();
    },
  };
}
