// Gives the server a subscription that works. The page and the push worker both do it this way.

/** Renewing needs these two use cases, which the worker calls without the page's back end. */
export interface PushServer {
  readPushKey(): Promise<{ key: string; is_subscribed: boolean }>;
  subscribe(keys: { endpoint: string; p256dh: string; auth: string }): Promise<unknown>;
}

/** The browser did not make a subscription, as opposed to the server refusing one. */
export class NotSubscribed extends Error {}

/** A browser that cannot reach its push service may never answer. */
const ANSWER_MS = 20_000;

/** Runs one change at a time among all tabs and the worker, so that none undoes another. */
export async function inTurn(work: () => Promise<void>): Promise<void> {
  await navigator.locks.request("barbu.push", work);
}

export async function renew(
  manager: () => Promise<PushManager>,
  server: PushServer,
): Promise<void> {
  const { key, is_subscribed } = await server.readPushKey();
  const silence = new Promise<never>((_, reject) => setTimeout(reject, ANSWER_MS));
  const subscribing = manager().then((each) => subscribe(each, key, is_subscribed));
  const subscription = await Promise.race([subscribing, silence]).catch(() => {
    throw new NotSubscribed();
  });
  const { endpoint = "", keys: { p256dh = "", auth = "" } = {} } = subscription.toJSON();
  await server.subscribe({ endpoint, p256dh, auth });
}

async function subscribe(manager: PushManager, key: string, isKnown: boolean) {
  const drop = async () => (await manager.getSubscription())?.unsubscribe();
  // The server forgets a subscription that its service calls dead, but a browser may never hear
  // of that, and would offer the same one for ever.
  if (!isKnown) await drop();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  return manager.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await drop(); // it is for another key
    return manager.subscribe(options);
  });
}
