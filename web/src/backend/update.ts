// Moves the page to its host's version of the app, when that turns out not to be the page's own.
import { signal } from "@preact/signals";
import { siteUrl } from "../shared/site";
import { activeRegistration, startServiceWorker } from "./device/registration";
import { isLater, isSameVersion, VERSION } from "./version";

const LOOK_MS = 2000;
const TIMEOUT_MS = 15_000;
/**
 * An earlier version may be that of a process which is about to be replaced. Only when nothing else
 * has answered so many times in a row, which takes a minute, has the server been rolled back.
 */
const LOOKS_BEFORE_GOING_BACK = 30;
/** In session storage: the version that this tab has reloaded itself for, until it gets there. */
const TRIED = "barbu.reloaded_for";

/** The host's version while it is not this page's, and whether a reload would now give it. */
export const update = signal<{ version: string; isReady: boolean } | null>(null);

let isChecking = false;

/** Finds out which version the host has and, if it is another, gets that ready for a reload. */
export async function checkVersion(): Promise<void> {
  if (isChecking || !VERSION || update.value?.isReady) return;
  isChecking = true;
  for (let earlier = 0; ; ) {
    const page = await hostsPage();
    if (!page || isSameVersion(page.version, VERSION)) {
      update.value = null;
      break;
    }
    const { version } = page;
    update.value = { version, isReady: false };
    const isWanted = isLater(version, VERSION) || ++earlier > LOOKS_BEFORE_GOING_BACK;
    if (isWanted && (await download(page))) {
      update.value = { version, isReady: true };
      break;
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  isChecking = false;
}

/** For a failed `import()`. The file may have gone with the version that this page has. */
export function checkVersionAndThrow(error: unknown): never {
  void checkVersion();
  throw error;
}

/** Reloads the page if `isGoodMoment`. A tab does so once for a version, so it cannot loop. */
export async function reloadForUpdate(isGoodMoment: () => boolean): Promise<void> {
  const version = update.value?.version;
  if (isChecking || !version || !isGoodMoment() || triedVersion() === version) return;
  isChecking = true;
  // With the network gone, a reload would leave the browser's error page in place of the app.
  const page = await hostsPage();
  isChecking = false;
  if (!page || !isSameVersion(page.version, version)) update.value = null;
  else if (isGoodMoment() && noteTry(version)) location.reload();
}

interface Page {
  version: string;
  /** The addresses of its script and its style sheet. */
  files: string[];
}

/** The app's page as the host gives it now. The service worker answers only for a navigation. */
async function hostsPage(): Promise<Page | undefined> {
  const text = await textAt(siteUrl(""), "no-store").catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  // A hotel's network may answer with a page of its own.
  if (!page.querySelector("script[src*='assets/main.']")) return undefined;
  const files = [...page.querySelectorAll("script[src], link[rel=stylesheet]")].map(
    (tag) => new URL(tag.getAttribute("src") ?? tag.getAttribute("href") ?? "", siteUrl("")).href,
  );
  return { version: page.documentElement.dataset.version ?? "0", files }; // 0.1.0 names none
}

/** Puts that version where a reload will find it, and says whether all of it is there. */
async function download({ version, files }: Page): Promise<boolean> {
  try {
    if (await activeRegistration()) await startServiceWorker(version);
    else await Promise.all(files.map(cacheWithImports));
    return true;
  } catch {
    return false;
  }
}

/** Fills the browser's cache, since the new page might ask an old process, which lacks its files. */
async function cacheWithImports(address: string): Promise<void> {
  const imports = (await textAt(address)).match(/(?<=")\.\/[\w.-]+\.js(?=")/g) ?? [];
  await Promise.all(imports.map((path) => textAt(new URL(path, address).href)));
}

async function textAt(address: string, cache?: RequestCache): Promise<string> {
  const response = await fetch(address, { cache, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.text();
}

function triedVersion(): string | null {
  try {
    return sessionStorage.getItem(TRIED);
  } catch {
    return null;
  }
}

/** False where storage is blocked. Nothing would stop a loop there, so the user must reload. */
function noteTry(version: string): boolean {
  try {
    sessionStorage.setItem(TRIED, version);
    return true;
  } catch {
    return false;
  }
}

if (VERSION && isSameVersion(triedVersion() ?? "", VERSION)) sessionStorage.removeItem(TRIED);
