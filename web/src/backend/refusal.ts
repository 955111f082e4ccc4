import { signal } from "@preact/signals";
import type { Message } from "./types";

export const said = (code: string, params = {}): Message => ({ code, params });

export const UNREACHABLE = said("app.unreachable");

export const CLOSED = "door.closed";

/** Whether the server has asked for its password. */
export const isClosed = signal(false);

/** The back end said no, with an HTTP status, or could not be reached (status 0). */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly reason: Message,
  ) {
    super(reason.code);
  }
}

/** What to tell the user about anything that was thrown, which may be a `Message` already. */
export function reasonOf(error: unknown): Message {
  if (error instanceof Refusal) return error.reason;
  return error instanceof Object && "params" in error ? (error as Message) : UNREACHABLE;
}
