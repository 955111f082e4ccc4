import type { Message } from "../i18n";

const TIMEOUT_MS = 15_000;

/** The server said no, or could not be reached (status 0). */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly reason: Message,
  ) {
    super(reason.code);
  }
}

const UNREACHABLE: Message = { code: "app.unreachable", params: {} };

/** `error` may be a reason already. */
export function reasonOf(error: unknown): Message {
  if (error instanceof Refusal) return error.reason;
  return error instanceof Object && "params" in error ? (error as Message) : UNREACHABLE;
}

interface Options {
  method?: string;
  token?: string | null;
  body?: unknown;
}

export async function request<T>(path: string, { method, token, body }: Options = {}): Promise<T> {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const isFile = body instanceof Blob;
  if (body !== undefined && !isFile) headers.set("Content-Type", "application/json");
  const response = await fetch(`/api${path}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers,
    body: isFile ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Refusal(0, UNREACHABLE);
  });
  const data = await response.json().catch(() => null);
  if (!response.ok) throw new Refusal(response.status, data?.code ? data : UNREACHABLE);
  return data;
}
