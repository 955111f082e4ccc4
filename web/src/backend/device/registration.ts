// Registers the service worker, which serves Barbu from the device.
import { hasServer, siteUrl } from "../../shared/site";
import { Refusal } from "../refusal";
import { VERSION, withVersion } from "../version";
import { CHANGED, fetchFile } from "./fetching";

const SERVICE_WORKER = "service-worker.js";

/** Finds this site's own active service worker. A site further up the host may have one too. */
export async function activeRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker?.getRegistration(siteUrl("")).catch(() => undefined);
  return found?.active && found.scope === siteUrl("") ? found : undefined;
}

/**
 * Resolves once the host's present worker is in charge. A server gives none that is earlier than
 * `version`, neither now nor when the browser looks for a new one by itself.
 */
export async function startServiceWorker(version = VERSION): Promise<void> {
  const script = hasServer ? withVersion(SERVICE_WORKER, version) : SERVICE_WORKER;
  const registration = await navigator.serviceWorker
    .register(siteUrl(script))
    .catch((error) => blameHost(error, script));
  if (!registration.installing && !registration.waiting) await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("the service worker was not installed");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

/** Says if the host is at fault, since a browser's refusal of a service worker does not tell. */
async function blameHost(error: unknown, script: string): Promise<never> {
  const { headers } = await fetchFile(siteUrl(""), script);
  if (headers.get("Content-Type")?.includes("script")) throw error;
  throw new Refusal(503, { code: CHANGED, params: { file: SERVICE_WORKER } });
}
