// Shows the notice of a turn, opens its table, and replaces a subscription that has ended. It serves
// no page and keeps no file: the worker that keeps Barbu on the device is another one.
import { type Tap, type TurnNotice, tablePath } from "./notice";
import { inTurn, type PushServer, renew } from "./renewal";

declare const self: ServiceWorkerGlobalScope;

const ANSWER_MS = 15_000;

self.addEventListener("install", () => void self.skipWaiting());

self.addEventListener("push", (event) => {
  // A browser with Declarative Web Push has made the notification itself, and shows that.
  const isDeclared = "notification" in event && event.notification;
  if (event.data && !isDeclared) event.waitUntil(show(event.data.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

// Browsers differ in which subscriptions this event carries, so it is only taken as a prompt.
self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(inTurn(() => renew(async () => self.registration.pushManager, server)));
});

/** Shows a notice. One for the same turn is replaced in silence, while a new turn is heard. */
async function show(notice: TurnNotice): Promise<void> {
  const { title, body, lang, table, seq } = notice;
  const tag = `${table}:${seq}`;
  for (const shown of await self.registration.getNotifications()) {
    if (shown.data?.table === table && shown.tag !== tag) shown.close();
  }
  const icon = new URL("icon-192.png", self.location.href).href;
  await self.registration.showNotification(title, { body, lang, tag, icon, data: notice });
}

async function open({ table }: TurnNotice): Promise<void> {
  const path = tablePath(table);
  const pages = () => self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = (await pages()).find(({ url }) => new URL(url).pathname === path);
  const page =
    (await (there ? there.focus() : self.clients.openWindow(path))) ?? (await pages())[0];
  // iOS may open the app at its home page instead, and a page may have moved on from its `url`.
  page?.postMessage({ tappedTable: table } satisfies Tap);
}

// The worker calls the server itself. The page's back end would use up the news of a cut-off.
const server: PushServer = {
  readPushKey: async () => (await call("GET", "/api/push/key")).json(),
  subscribe(keys) {
    const language = new URLSearchParams(self.location.search).get("language");
    return call("PUT", "/api/push/subscription", { ...keys, language, site: self.location.origin });
  },
};

async function call(method: string, path: string, body?: object): Promise<Response> {
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    // It outlives upgrades, so it names no version. With no Referer it would be taken for 0.1.0.
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(ANSWER_MS),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response;
}
