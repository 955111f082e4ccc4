import { useEffect } from "preact/hooks";
import {
  backend,
  mayHaveGamesOnDevice,
  padsOnDevice,
  playsOnDevice,
  tablesOnDevice,
} from "../backend";
import { forgetUnlisted, listRemembered } from "../pad/remembered";
import { hasServer } from "../site";
import { useLoaded } from "../ui";
import { listed } from "./GameList";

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
  return {
    games: listed([...tables, ...ownTables], [...pads, ...ownPads]),
    isWhole: "value" in here && ("value" in there || isOffline),
    isOffline,
    problem: here.problem ?? (isOffline ? undefined : there.problem),
    reload() {
      here.reload();
      there.reload();
    },
  };
}
