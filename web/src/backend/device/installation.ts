// Downloads Barbu onto the device, and says how far that has come.

import { signal } from "@preact/signals";
import { hasServer, isInstalled, siteUrl } from "../../shared/site";
import { askToKeepStorage, SavedStore } from "../../shared/store";
import { Refusal, said } from "../refusal";
import type { Message } from "../types";
import { checkVersion } from "../update";
import { UPDATING } from "../version";
import { CHANGED, fetchFile, MISSING } from "./fetching";
import { type Manifest, SiteFiles } from "./files";
import { activeRegistration, startServiceWorker } from "./registration";

const RETRY_MS = 5000;
const LONGEST_RETRY_MS = 60_000;
/** For so long after a reload, another would do no better. */
const JUST_RELOADED_MS = 60_000;

export type Installation =
  | { state: "off" | "ready" | "preparing" }
  | { state: "downloading"; bytes: number; of: number }
  | { state: "failed"; reason: Message };

/** At a server, the visitor chooses whether to keep Barbu. Once "stopped", games may remain. */
export const choice = new SavedStore<{ keep: "never" | "wanted" | "done" | "stopped" }>(
  "barbu.device",
  { keep: "never" },
);

export const isKept = (): boolean => choice.value.keep === "done";

export const installation = signal<Installation>({ state: "off" });

/** Why a new version cannot be downloaded, while the one that is kept goes on working. */
export const updateFault = signal<Message | null>(null);

export const hasWebAssembly = () => typeof WebAssembly === "object";

/** Why this browser cannot keep Barbu at this address. */
export function obstacle(): Message | null {
  if (!hasWebAssembly()) return said("device.no_wasm");
  if (!isSecureContext) return said("device.insecure");
  return "serviceWorker" in navigator && "caches" in window ? null : said("device.private");
}

let mayReload = true;

/** Reloads the page to mend a fault, unless that has just been tried, so that it cannot loop. */
export function reloadOnce(): void {
  const [opened] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isJustReloaded = opened?.type === "reload" && performance.now() < JUST_RELOADED_MS;
  if (mayReload && !isJustReloaded) location.reload();
  mayReload = false;
}

let found: Promise<SiteFiles> | undefined;

/** Gives the files of this page's own version. */
export function siteFiles(): Promise<SiteFiles> {
  const find = async () => {
    const manifest: Manifest = await (await fetchFile(siteUrl(""), "site.json")).json();
    const script = document.querySelector("script")?.src.slice(siteUrl("").length) ?? "";
    if (script in manifest.files) return new SiteFiles(manifest, siteUrl(""));
    // A new version has come between the page and its manifest.
    if (hasServer) {
      void checkVersion();
      throw new Refusal(503, UPDATING);
    }
    reloadOnce();
    throw new Refusal(503, said("device.outdated"));
  };
  found ??= find().catch((error) => {
    found = undefined;
    throw asRefusal(error);
  });
  return found;
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { name } = error as Error;
  if (name === "QuotaExceededError") return new Refusal(503, said("device.full"));
  if (["SecurityError", "NotSupportedError"].includes(name)) {
    return new Refusal(503, said("device.private"));
  }
  return new Refusal(0, said("device.not_fetched"));
}

let isDownloading = false;
let retry: ReturnType<typeof setTimeout> | undefined;

/** Starts the download, or goes on from wherever an earlier try was cut off. */
export async function install(): Promise<void> {
  if (obstacle() || !["off", "failed"].includes(installation.value.state)) return;
  installation.value = { state: "preparing" };
  if (!isKept()) choice.value = { keep: "wanted" };
  await download();
}

/** Tries the download once. After a failure that may pass, it tries again after `pause`. */
async function download(pause = RETRY_MS): Promise<void> {
  if (isDownloading) return;
  isDownloading = true;
  clearTimeout(retry);
  let hasFailed = false;
  try {
    const files = await siteFiles();
    // A failure stays on screen until the file that it was about has come.
    const before = installation.value;
    const awaited = before.state === "failed" ? `${before.reason.params.file}` : "";
    if (awaited in files.manifest.files) await files.read(awaited);
    await files.keepAll((bytes, of) => {
      // Other files go on arriving after one has failed.
      if (!hasFailed) installation.value = { state: "downloading", bytes, of };
    });
    // An active service worker goes on serving, even with no network to look for a later one.
    if (await activeRegistration()) startServiceWorker().catch(() => {});
    else await startServiceWorker();
    choice.value = { keep: "done" };
    installation.value = { state: "ready" };
    askToKeepStorage();
  } catch (error) {
    hasFailed = true;
    const { reason } = asRefusal(error);
    installation.value = { state: "failed", reason };
    // The host may have a new version by now, so the next try reads its list of files again.
    if ([CHANGED, MISSING].includes(reason.code)) found = undefined;
    if (![CHANGED, "device.full", "device.private", "device.outdated"].includes(reason.code)) {
      retry = setTimeout(download, pause, Math.min(2 * pause, LONGEST_RETRY_MS));
    }
  } finally {
    isDownloading = false;
  }
}

/** Stops keeping Barbu on this device. Its games stay. */
export async function uninstall(): Promise<void> {
  const files = await siteFiles();
  await (await navigator.serviceWorker.getRegistration(siteUrl("")))?.unregister();
  await files.removeAll();
  choice.value = { keep: "stopped" };
  installation.value = { state: "off" };
}

/** Starts the download if Barbu is to be kept, as an installed app is. Call it after rendering. */
export function resumeInstalling(): void {
  const { keep } = choice.value;
  const isNewApp = keep === "never" && isInstalled();
  if (!hasServer || isNewApp || keep === "wanted" || keep === "done") void install();
  addEventListener("appinstalled", install);
  if (obstacle()) return;
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    updateFault.value = data?.updateFault ?? updateFault.value;
  });
  addEventListener("online", () => installation.value.state === "failed" && download());
}
