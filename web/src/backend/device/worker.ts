// A worker that runs Python: either the use cases, or the kernel that thinks for them.
// src/barbu/device/workers.py is the other side.
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import { type Archives, install, startAfresh, startFrom, unpacked } from "./pyodide";
import * as rows from "./rows";

/** A status as over HTTP, JSON, and perhaps a file's content. */
export type Reply = [number, string, Uint8Array<ArrayBuffer> | undefined];

/** What the use cases ask of the page. */
export interface Host {
  loadKernel(): Promise<boolean>;
  think(question: Uint8Array): Promise<Uint8Array>;
  send(key: number, event: string): void;
  /** The code of what keeps games from being stored, or null once that is over. */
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

const api = {
  /** The page learns of this worker's end, however it comes, when this lock is free. */
  hold: (lock: string) =>
    new Promise((held) => navigator.locks.request(lock, () => new Promise(() => held(null)))),

  ping: () => {},

  /** From a snapshot; or else from the archives, and it gives a snapshot. */
  async start(from: Blob | Archives): Promise<Blob | undefined> {
    const [started, snapshot] =
      from instanceof Blob ? [await startFrom(from)] : await startAfresh(from);
    python = started;
    Object.assign((python as unknown as { _api: object })._api, { on_fatal: reportError });
    return snapshot;
  },

  serveGames(host: Host): void {
    const otherTabs = new BroadcastChannel("barbu");
    otherTabs.onmessage = async () => await games.catch_up();
    let fault: string | null = null;
    const report = (code: string | null) => {
      if (code !== fault) host.setStorageFault(code);
      fault = code;
    };
    const write = async (changes: string, expected: string) => {
      const isWritten = await rows
        .write(JSON.parse(changes), JSON.parse(expected))
        .catch((error) => {
          report(error.message); // a bot's move has nobody to be refused to
          throw error;
        });
      report(null);
      if (isWritten) otherTabs.postMessage(null);
      return isWritten;
    };
    games = workers().GamesWorker(
      { get: rows.get, between: rows.between, write },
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
  think: async (question: Uint8Array): Promise<Uint8Array> => await workers().think(question),
};

export type WorkerApi = typeof api;

expose(api);
