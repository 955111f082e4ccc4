import { useEffect } from "preact/hooks";
import { backend, deviceBackend, playsOnDevice, python, reasonOf } from "../../backend";
import { sendFinishedGames } from "../../shared/finished-games";
import { hasServer } from "../../shared/site";
import { usePolled } from "../../shared/ui";

type Read<T> = (from: typeof backend) => Promise<T>;

/** The server has copies of the device's games, so the device is asked only when offline. */
async function load<T>(read: Read<T>): Promise<T & { isOffline: boolean }> {
  try {
    return { ...(await read(hasServer ? backend : deviceBackend)), isOffline: false };
  } catch (error) {
    if (!hasServer || reasonOf(error).code !== "app.unreachable" || !playsOnDevice()) throw error;
    return { ...(await read(deviceBackend)), isOffline: true };
  }
}

/** Reads something about all of the player's games, and again while `isUnfinished` says so. */
export function useOwn<T>(read: Read<T>, ms: number, isUnfinished: (value: T) => boolean) {
  const loaded = usePolled("own", () => load(read), ms, isUnfinished);
  const isRunning = python.value === "running";
  useEffect(() => {
    if (hasServer && isRunning) void sendFinishedGames().then(loaded.reload);
  }, [isRunning]);
  return loaded;
}
