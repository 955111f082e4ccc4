// Switches on and off this device's notices of its player's turns in slow games.

import { signal, untracked } from "@preact/signals";
import { isInstalled, isIos, siteUrl } from "../../shared/site";
import { SavedStore } from "../../shared/store";
import { Refusal, reasonOf, said, UNREACHABLE } from "../refusal";
import { backend } from "../routing";
import type { Message, PushSubscription as Subscription } from "../types";
import { type Tap, tablePath } from "./notice";
import { inTurn, NotSubscribed, renew } from "./renewal";

declare const PUSH_WORKER_SCRIPT: string;

type Language = Subscription["language"];

/** The push worker gets a scope with no page and no other worker in it. */
const scope = () => siteUrl("assets/push/");

const choice = new SavedStore("barbu.push", { isOn: false });
const permission = signal(globalThis.Notification?.permission);

/** Why the last renewal failed, unless that was only for want of the server. */
export const renewalProblem = signal<Message | null>(null);

export const getsNotices = (): boolean => choice.value.isOn && permission.value === "granted";

/** Why this browser cannot get them at this address. */
export function obstacleToNotices(): Message | null {
  if (!isSecureContext) return said("push.insecure");
  if (
    !["PushManager", "Notification"].every((name) => name in window) ||
    !navigator.serviceWorker
  ) {
    return said(isIos() && !isInstalled() ? "push.home_screen" : "push.unsupported");
  }
  return permission.value === "denied" ? said("push.denied") : null;
}

/** Asks permission, and subscribes. Call it straight from a tap, or Safari will not ask. */
export async function startNotices(language: Language): Promise<void> {
  permission.value = await Notification.requestPermission();
  if (permission.value === "denied") return; // which is now an obstacle
  if (permission.value !== "granted") throw new Refusal(403, said("push.not_allowed"));
  await inTurn(async () => {
    await subscribe(language).catch(async (error) => {
      await removeWorker().catch(() => {}); // or it might subscribe later, with the switch off
      throw error;
    });
    choice.value = { isOn: true };
  });
}

/** Unsubscribes at both ends. One is enough, since a server drops a subscription that has ended. */
export const stopNotices = (): Promise<void> =>
  inTurn(async () => {
    const [server, browser] = await Promise.allSettled([backend.unsubscribe(), removeWorker()]);
    if (server.status === "rejected" && browser.status === "rejected") throw server.reason;
    choice.value = { isOn: false };
    renewalProblem.value = null;
  });

/** Subscribes again, since the language, the subscription or the server's key may have changed. */
export async function renewNotices(language: Language): Promise<void> {
  try {
    if (untracked(getsNotices))
      await inTurn(async () => (getsNotices() ? subscribe(language) : undefined));
  } catch (error) {
    const isOffline = error instanceof Refusal && error.reason === UNREACHABLE;
    if (!isOffline) renewalProblem.value = reasonOf(error);
  }
}

export function noteThePermission(): void {
  permission.value = globalThis.Notification?.permission;
}

export async function closeNoticesOf(table: string): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration(scope());
  for (const shown of (await registration?.getNotifications()) ?? []) {
    if (shown.data?.table === table) shown.close();
  }
}

/** Calls `open` with a table's path when its notice is tapped. Earlier taps are not replayed. */
export function onNoticeTapped(open: (path: string) => void): void {
  navigator.serviceWorker?.addEventListener("message", ({ data }: MessageEvent<Partial<Tap>>) => {
    if (data?.tappedTable) open(tablePath(data.tappedTable));
  });
}

async function subscribe(language: Language): Promise<void> {
  await renew(() => startWorker(language), {
    readPushKey: () => backend.readPushKey(),
    subscribe: (keys) => backend.subscribe({ body: { ...keys, language, site: location.origin } }),
  }).catch((error) => {
    throw error instanceof NotSubscribed ? new Refusal(503, said("push.not_subscribed")) : error;
  });
  renewalProblem.value = null;
}

async function startWorker(language: Language): Promise<PushManager> {
  // A worker cannot read the settings, so its address tells it which language to subscribe in.
  const script = siteUrl(`${PUSH_WORKER_SCRIPT}?language=${language}`);
  const registration = await navigator.serviceWorker.register(script, { scope: scope() });
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new Error("the service worker was not installed");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration.pushManager;
}

async function removeWorker(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration(scope());
  if (registration?.scope !== scope()) return; // it is the one that keeps Barbu on the device
  try {
    await (await registration.pushManager.getSubscription())?.unsubscribe();
  } finally {
    await registration.unregister();
  }
}
