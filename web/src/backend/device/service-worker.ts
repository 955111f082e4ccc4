// Serves one version from the device. A new one takes over as soon as it is whole: the next page
// to open is its own, while those that are open still find their files, by their hashed names.
import type { Refusal } from "../refusal";
import { CHANGED, MISSING } from "./fetching";
import { type Manifest, SiteFiles } from "./files";

declare const self: ServiceWorkerGlobalScope;
/** `barbu.device.site` puts it before this script. */
declare const SITE: {
  manifest: Manifest;
  page: string;
  headers: Record<string, string>;
  /** A pattern for the paths that are the page's. */
  screens: string;
};

const root = self.registration.scope;
const files = new SiteFiles(SITE.manifest, root);
const SCREENS = new RegExp(`^(${SITE.screens})$`);

self.addEventListener("install", (event) => {
  event.waitUntil(files.keepAll().then(() => self.skipWaiting(), giveUp));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  if (method !== "GET" || !url.startsWith(root)) return;
  const [path = ""] = url.slice(root.length).split(/[?#]/);
  if (mode === "navigate" && SCREENS.test(path)) {
    const headers = { ...SITE.headers, "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(SITE.page, { headers }));
    event.waitUntil(tidy());
  } else if (path === "site.json") {
    event.respondWith(new Response(JSON.stringify(SITE.manifest)));
  } else if (path in SITE.manifest.files) {
    event.respondWith(files.read(path));
  } else if (/^(assets|device)\//.test(path) && !event.request.integrity) {
    const earlier = caches.match(url, { ignoreSearch: true, ignoreVary: true });
    event.respondWith(earlier.then((kept) => kept ?? fetch(event.request)));
  } else if (isHomePageOf010(path, event.request)) {
    event.waitUntil(reopen(event.clientId));
  }
});

/**
 * The app of 0.1.0 cannot reload itself, and on a Home Screen nor can its user. A half-entered deal
 * would not survive a reload there, so it is moved only when its home page asks for the games.
 */
const isHomePageOf010 = (path: string, { headers, referrerPolicy }: Request) =>
  path === "api/player/games" && !headers.has("Barbu-App") && referrerPolicy === "no-referrer";

async function reopen(id: string): Promise<void> {
  const page = await self.clients.get(id);
  if (page instanceof WindowClient) await page.navigate(root);
}

/** Fails the installation, and tells the open pages if trying again at the next visit is no use. */
async function giveUp(error: Refusal): Promise<never> {
  // A server answers no earlier app, so the kept app must make way for the one from the network.
  const isLasting = error.name === "QuotaExceededError" || error.message === CHANGED;
  const hasServer = !SITE.page.includes("data-static");
  if (isLasting && hasServer) void self.registration.unregister();
  if ([CHANGED, MISSING].includes(error.message)) {
    for (const page of await self.clients.matchAll({ includeUncontrolled: true })) {
      if (page.url.startsWith(root)) page.postMessage({ updateFault: error.reason });
    }
  }
  throw error;
}

/** Removes earlier versions, unless another page is open, which may be one of theirs. */
async function tidy(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, 2000)); // for the page that is being left
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(root)).length <= 1) {
    await files.removeEarlierVersions();
  }
}
