// Sends each call to the back end that it is for: the server, or this device.
import { hasServer } from "../shared/site";
import { deviceBackend } from "./device/backend";
import { choice, hasWebAssembly, isKept } from "./device/installation";
import { python } from "./device/python";
import { httpBackend } from "./http";
import type { Backend } from "./interface";
import { ROUTES } from "./routes";

type Name = keyof Backend;
type Request = { table_id?: string; pad_id?: string; review_id?: string; body?: unknown };
type Call = (request?: Request, listener?: unknown) => Promise<unknown>;

const server = httpBackend();

/** As in `barbu.device.calls`. */
export const isOnDevice = (id: string): boolean => id.startsWith("local");

/** The back end that has that table, pad or review. */
export const backendOf = (id: string): Backend =>
  isOnDevice(id) || !hasServer ? deviceBackend : server;

/** Whether new games that need no other device are played here. */
export const playsOnDevice = (): boolean =>
  !hasServer || (isKept() && hasWebAssembly() && python.value !== "broken");

export const mayHaveGamesOnDevice = (): boolean => !hasServer || choice.value.keep !== "never";

function routed(name: Name, request: Request = {}, listener?: unknown): Promise<unknown> {
  const at = (backend: Backend) => (backend[name] as Call)(request, listener);
  const id = request.table_id ?? request.pad_id ?? request.review_id;
  if (id !== undefined) return at(backendOf(id));
  const isForFriends = (request.body as { seats?: string[] })?.seats?.includes("open");
  const { isDeviceFirst } = ROUTES[name as keyof typeof ROUTES];
  if (!isDeviceFirst || isForFriends || !playsOnDevice()) return at(server);
  return at(deviceBackend).catch((error) => {
    const isRequestsFault = error.status >= 400 && error.status < 500;
    if (isRequestsFault || !hasServer) throw error;
    return at(server).catch(() => Promise.reject(error));
  });
}

export const backend = Object.fromEntries(
  Object.keys(server).map((name) => [name, routed.bind(null, name as Name)]),
) as unknown as Backend;
