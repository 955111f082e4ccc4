// The `Rows` of `barbu.device`, in IndexedDB: JSON texts by key.
import { type IDBPDatabase, openDB } from "idb";

const STORE = "rows";

export type Changes = Record<string, string | null>;

let opened: Promise<IDBPDatabase> | undefined;

/** It rejects with the code of a message. Safari drops connections, so the next call reopens. */
async function using<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const close = () => {
    opened?.then((database) => database.close()).catch(() => {});
    opened = undefined;
  };
  try {
    opened ??= openDB("barbu", 1, {
      upgrade: (database) => database.createObjectStore(STORE),
      blocking: close,
      terminated: close,
    });
    return await work(await opened);
  } catch (error) {
    close();
    const { name } = error as Error;
    if (name === "VersionError") throw new Error("device.newer_games");
    throw new Error(name === "QuotaExceededError" ? "device.full" : "device.blocked");
  }
}

export const get = (key: string): Promise<string | undefined> =>
  using((database) => database.get(STORE, key));

export const between = (first: string, last: string): Promise<[string, string][]> =>
  using(async (database) => {
    const { store } = database.transaction(STORE);
    const range = IDBKeyRange.bound(first, last);
    const [keys, texts] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return keys.map((key, place) => [`${key}`, texts[place]]);
  });

export const under = (prefix: string) => between(prefix, `${prefix}\uffff`);

/** False, with nothing written, unless the rows `expected` are still so. */
export const write = (changes: Changes, expected: Changes): Promise<boolean> =>
  using(async (database) => {
    const { store, done } = database.transaction(STORE, "readwrite");
    const change = async () => {
      for (const [key, text] of Object.entries(expected)) {
        if (((await store.get(key)) ?? null) !== text) return false;
      }
      await Promise.all(
        Object.entries(changes).map(([key, text]) =>
          text === null ? store.delete(key) : store.put(text, key),
        ),
      );
      return true;
    };
    const [isWritten] = await Promise.all([change(), done]);
    return isWritten;
  });
