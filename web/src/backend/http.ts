// The back end of `barbu serve`, over HTTP and WebSockets.
import type { Backend, WithToken } from "./interface";
import { CLOSED, isClosed, Refusal, UNREACHABLE } from "./refusal";
import { ROUTES } from "./routes";
import { ReconnectingSocket } from "./socket";
import type { Message, PlayerState } from "./types";
import { checkVersion } from "./update";
import { UPDATING, VERSION, VERSION_HEADER } from "./version";

type Name = keyof typeof ROUTES;
type Request = WithToken & Record<string, unknown>;

const TIMEOUT_MS = 15_000;
/** A call that comes too soon, as in a long import or review, is repeated when the server says. */
const MOST_WAITS = 3;
/** So is one that has reached a process of another version, since the next may reach one of ours. */
const OTHER_PROCESS_MS = 200;
/** Thousands of games are deleted or exported a few at a time. */
const LONGER_MS: Record<string, number> = {
  [ROUTES.deletePlayer.route]: 300_000,
  [ROUTES.exportPlayer.route]: 1_800_000,
};

let tellEnded = (_: PlayerState["ended"]) => {};

/** Hears that this device has been cut off or its player deleted, before any call goes on. */
export function onEnded(listener: typeof tellEnded): void {
  tellEnded = listener;
}

/** Without an `origin`, it is the server that the page came from. */
export function httpBackend(origin = ""): Backend {
  let reading: Promise<PlayerState> | null = null;
  /** One at a time, since each of two might be given a cookie of its own. */
  const readPlayer = () =>
    (reading ??= call("readPlayer")
      .then((player: PlayerState) => {
        if (player.ended) tellEnded(player.ended);
        return player;
      })
      .finally(() => (reading = null)));
  const call = async (name: Name, request: Request = {}) => {
    const { route, givesFile, needsCookie } = ROUTES[name];
    if (needsCookie) await readPlayer();
    for (let waits = 0; ; waits++) {
      const response = await send(origin, route, request);
      if (response.ok && isOf010(response)) void checkVersion();
      if (response.ok && givesFile) return fileOf(response).catch(unreachable);
      const data = await response.json().catch(() => null);
      if (response.ok) return data;
      const refusal = refusalOf(response, data);
      const pause = pauseAfter(refusal.reason);
      if (pause === undefined || waits === MOST_WAITS) throw refusal;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  };
  const socketAt = (path: string) => (origin || location.origin).replace("http", "ws") + path;
  const calls = Object.keys(ROUTES).map((name) => [name, call.bind(null, name as Name)]);
  return {
    ...(Object.fromEntries(calls) as Pick<Backend, Name>),
    readPlayer,
    followTable({ table_id, seq, token, onlySeats, screen }, listener) {
      const path = `/api/tables/${table_id}${onlySeats ? "/seats" : screen ? "/screen" : ""}`;
      const query = screen ? `sound=${screen.hasSound}` : "company=true";
      const address = () => socketAt(`${path}/live?${query}&seq=${seq}`);
      const onEvent: typeof listener.onEvent = (event) => {
        if ("seq" in event) seq = event.seq; // where the next socket resumes
        listener.onEvent(event);
      };
      return new ReconnectingSocket(address, token, { ...listener, onEvent });
    },
    followPad: ({ pad_id }, listener) =>
      new ReconnectingSocket(() => socketAt(`/api/pads/${pad_id}/live`), null, listener),
  };
}

/** A server that has been rolled back to 0.1.0 answers any app, and names no version. */
const isOf010 = ({ headers }: Response) => VERSION !== "" && !headers.has(VERSION_HEADER);

function refusalOf(response: Response, reason: Message | null): Refusal {
  if (!reason?.code) return new Refusal(response.status, UNREACHABLE);
  if (reason.code === CLOSED) {
    isClosed.value = true;
    return new Refusal(503, reason); // nothing is given up, since the password will let it through
  }
  // 0.1.0 may only have misunderstood, so its refusal must not make anything be given up.
  const isOtherVersion =
    reason.code === UPDATING.code || (isOf010(response) && response.status < 500);
  if (!isOtherVersion) return new Refusal(response.status, reason);
  void checkVersion();
  return new Refusal(503, UPDATING);
}

/** The milliseconds until a refused call is repeated, or nothing if it is not. */
function pauseAfter({ code, params }: Message): number | undefined {
  if (code === UPDATING.code) return OTHER_PROCESS_MS;
  return code === "limit.requests" ? Number(params.count) * 1000 : undefined;
}

/** Arguments that the route has no place for go into the query. */
function send(origin: string, route: string, { token, body, ...rest }: Request): Promise<Response> {
  const [method, template = ""] = route.split(" ");
  const path = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(`${rest[name]}`));
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) {
    if (value != null && !template.includes(`{${name}}`)) query.set(name, `${value}`);
  }
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (VERSION) headers.set(VERSION_HEADER, VERSION);
  const isFile = body instanceof Blob;
  if (body !== undefined && !isFile) headers.set("Content-Type", "application/json");
  return fetch(`${origin}${path}?${query}`.replace(/\?$/, ""), {
    method,
    headers,
    body: isFile ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(LONGER_MS[route] ?? TIMEOUT_MS),
  }).catch(unreachable);
}

async function fileOf(response: Response): Promise<File> {
  const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const content = await response.blob();
  return new File([content], name ?? "", { type: content.type });
}

function unreachable(): never {
  throw new Refusal(0, UNREACHABLE);
}
