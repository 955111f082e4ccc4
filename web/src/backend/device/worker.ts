// A worker that runs Python: either the use cases, or the kernel that thinks for them.
// src/barbu/device/workers.py is the other side.
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import { type Archives, install, startAfresh, startFrom, unpacked } from "./pyodide";
import * as rows from "./rows";

/** A reply is a status as over HTTP, JSON, and perhaps a file's content. */
export type Reply = [number, string, Uint8Array<ArrayBuffer> | undefined];

/** What the use cases ask of the page. */
export interface Host {
  loadKernel(): Promise<boolean>;
  think(question: Uint8Array): Promise<Uint8Array>;
  send(key: number, event: string): void;
  /** These are the page's storage functions, for when this worker's connection is lost. */
  get: typeof rows.get;
  between: typeof rows.between;
  write: typeof rows.write;
  /** Reports what keeps games from being stored, by its code, or null once that is over. */
  setStorageFault(code: string | null): void;
}

interface Games {
  call(name: string, request: string, content?: Uint8Array): Promise<Reply>;
  follow(key: number, name: string, request: string): Promise<Reply | undefined>;
  unfollow(key: number): Promise<void>;
  catch_up(): Promise<void>;
}

let python: PyodideAPI;
let games: Games;

const workers = () => python.pyimport("barbu.device.workers");

/** Gives Python the rows. It tells the page of faults, since nobody hears a bot's move fail. */
function storage(host: Host) {
  const otherTabs = new BroadcastChannel("barbu");
  otherTabs.onmessage = async () => await games.catch_up();
  let fault: string | null = null;
  let isFaultOfWrite = false;
  const report = (code: string | null, isOfWrite: boolean) => {
    if (code !== fault) host.setStorageFault(code);
    [fault, isFaultOfWrite] = [code, code !== null && isOfWrite];
  };

  async function stored<T>(here: Promise<T>, inPage: () => Promise<T>, isOfWrite = false) {
    try {
      // A worker may never get a lost connection back, but the page can.
      const result = await here.catch((error) => {
        if (error.message !== rows.LOST) throw error;
        return inPage();
      });
      if (isOfWrite || !isFaultOfWrite) report(null, isOfWrite); // a full store can still be read
      return result;
    } catch (error) {
      report((error as Error).message, isOfWrite);
      throw error;
    }
  }

  return {
    get: (key: string) => stored(rows.get(key), () => host.get(key)),
    between: (first: string, last: string) =>
      stored(rows.between(first, last), () => host.between(first, last)),
    async write(...texts: [string, string]) {
      const [changes, expected] = texts.map((text) => JSON.parse(text));
      const inPage = () => host.write(changes, expected, true);
      const isWritten = await stored(rows.write(changes, expected), inPage, true);
      if (isWritten) otherTabs.postMessage(null);
      return isWritten;
    },
  };
}

const api = {
  /** The page learns of this worker's end, however it comes, when this lock is free. */
  hold: (lock: string) =>
    new Promise((held) => navigator.locks.request(lock, () => new Promise(() => held(null)))),

  ping: () => {},

  /** Starts Python from a snapshot, or else from the archives, and then gives a snapshot. */
  async start(from: Blob | Archives): Promise<Blob | undefined> {
    const [started, snapshot] =
      from instanceof Blob ? [await startFrom(from)] : await startAfresh(from);
    python = started;
    Object.assign((python as unknown as { _api: object })._api, { on_fatal: reportError });
    return snapshot;
  },

  serveGames(host: Host): void {
    games = workers().GamesWorker(
      storage(host),
      { load: () => host.loadKernel(), think: (question: Uint8Array) => host.think(question) },
      (key: number, event: string) => void host.send(key, event),
    );
  },

  call: async (name: string, request: string, content?: Uint8Array) =>
    await games.call(name, request, content),
  follow: async (key: number, name: string, request: string) =>
    await games.follow(key, name, request),
  unfollow: async (key: number) => await games.unfollow(key),

  async loadKernel(numpy: Blob): Promise<void> {
    install(python, await unpacked(numpy));
    workers().load_kernel();
  },
  isKernelSound: (): boolean => workers().is_kernel_sound(),
  think: async (question: Uint8Array): Promise<Uint8Array> => await workers().think(question),
};

export type WorkerApi = typeof api;

expose(api);
