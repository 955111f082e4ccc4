// The two workers: one for the use cases, and one for the kernel, so that no move waits for a bot.

import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { Refusal, said } from "../refusal";
import type { Message } from "../types";
import { CHANGED } from "./fetching";
import { asRefusal, hasWebAssembly, reloadOnce, siteFiles } from "./installation";
import * as rows from "./rows";
import { type Api, GivenUp, Supervisor } from "./supervisor";
import type { Host } from "./worker";

const KERNEL_DELAY_MS = 700;

export const python = signal<"off" | "starting" | "running" | "broken">("off");
/** It counts how often Python has died after it had started. */
export const restarts = signal(0);
/** Why nothing can be stored just now. */
export const storageFault = signal<Message | null>(null);
/** It holds the listeners of tables and pads, by the key that `follow` was given. */
export const followers = new Map<number, (event: string) => void>();

let snapshot: Promise<Blob | undefined> | undefined;

async function preparePython(): Promise<(api: Api) => Promise<void>> {
  const files = await siteFiles();
  snapshot ??= files.snapshot();
  const from =
    (await snapshot) ??
    (await Promise.all([
      files.archive("loader"),
      files.archive("interpreter"),
      files.archive("library"),
      files.archive("barbu"),
    ]));
  return async (api) => {
    const taken = await api.start(from);
    if (!taken) return;
    snapshot = Promise.resolve(taken);
    files.setSnapshot(taken).catch(() => {}); // a snapshot only saves time
  };
}

/** Drops the snapshot, which may be why Python died. The next start takes another. */
function dropSnapshot(): void {
  snapshot = Promise.resolve(undefined);
  siteFiles()
    .then((files) => files.setSnapshot(null))
    .catch(() => {});
}

const kernel = new Supervisor({
  async prepare() {
    // On two cores, starting the kernel at once would hold up the first hand.
    await new Promise((resolve) => setTimeout(resolve, KERNEL_DELAY_MS));
    const start = await preparePython();
    const numpy = await (await siteFiles()).archive("numpy");
    return (api) => start(api).then(() => api.loadKernel(numpy));
  },
  onDeath() {
    snapshot = undefined; // Safari loses a blob's content along with its storage connection
  },
});

/** Gives false if there is no kernel to be had, or none that gives right answers here. */
export async function loadKernel(): Promise<boolean> {
  if (!(await siteFiles()).manifest.has_kernel) return false;
  return kernel
    .run((api) => api.isKernelSound())
    .catch((error) => {
      if (error instanceof GivenUp || error.message === CHANGED) return false;
      throw error;
    });
}

/** If the page cannot reach the storage either, only a reload is left to try. */
function reloadIfLost(error: Error): never {
  if (error.message === rows.LOST) reloadOnce();
  throw error;
}

const host: Host = {
  loadKernel,
  think: (question) => kernel.run((api) => api.think(question)),
  send: (key, event) => followers.get(key)?.(event),
  get: (key) => rows.get(key).catch(reloadIfLost),
  between: (first, last) => rows.between(first, last).catch(reloadIfLost),
  write: (...given) => rows.write(...given).catch(reloadIfLost),
  setStorageFault(code) {
    storageFault.value = code ? said(code) : null;
  },
};

const games = new Supervisor({
  async prepare() {
    python.value = "starting";
    const start = await preparePython().catch((error) => {
      python.value = "off";
      throw asRefusal(error);
    });
    return async (api) => {
      await start(api);
      await api.serveGames(proxy(host));
      python.value = "running";
    };
  },
  onDeath(hadStarted) {
    python.value = games.hasGivenUp ? "broken" : "off";
    storageFault.value = null;
    if (hadStarted) restarts.value += 1;
    if (!hadStarted || games.hasGivenUp) dropSnapshot();
  },
});

/** Runs `work` with the worker of the use cases. It rejects with a `Refusal`. */
export async function inPython<T>(work: (api: Api) => Promise<T>): Promise<T> {
  if (!hasWebAssembly()) throw new Refusal(503, said("device.no_wasm"));
  return games.run(work).catch((error) => {
    if (error instanceof Refusal) throw error;
    if (error instanceof GivenUp) throw new Refusal(503, said("device.broken"));
    console.error(error);
    throw new Refusal(500, said("device.failed"));
  });
}
