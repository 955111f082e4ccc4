import type { Listener, Subscription } from "./interface";
import { CLOSED, isClosed } from "./refusal";
import type { Message, TableEvent } from "./types";
import { checkVersion } from "./update";
import { UPDATING, VERSION, withVersion } from "./version";

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;
const QUIET_MS = 10_000;
const ANSWER_MS = 5000;
const MOVE_MS = 2000;
/** After these codes the seat or the table is no more, so trying again is no use. */
const FINAL_CLOSE_CODES = [4403, 4404];

/** A socket that reconnects by itself, asking `address` each time where to resume. */
export class ReconnectingSocket<T> implements Subscription {
  private socket: WebSocket | null = null;
  private retry = FIRST_RETRY_MS;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private sent: { seq: number; settle(isPast: boolean): void } | undefined;

  constructor(
    private readonly address: () => string,
    private readonly token: string | null | undefined,
    private readonly listener: Listener<T>,
  ) {
    this.reconnect();
    addEventListener("online", this.reconnect);
    addEventListener("offline", this.lose);
    document.addEventListener("visibilitychange", this.wake);
  }

  close(): void {
    this.drop();
    removeEventListener("online", this.reconnect);
    removeEventListener("offline", this.lose);
    document.removeEventListener("visibilitychange", this.wake);
  }

  private readonly reconnect = (): void => {
    this.drop();
    const protocols = this.token ? ["barbu", `bearer.${this.token}`] : ["barbu"];
    const socket = new WebSocket(VERSION ? withVersion(this.address()) : this.address(), protocols);
    let reason: Message | undefined;
    let isUp = false;
    socket.onmessage = ({ data }) => {
      const message: TableEvent = JSON.parse(data);
      if (message.type === "error") {
        reason = message;
        if (reason.code === UPDATING.code) void checkVersion();
        if (reason.code === CLOSED) isClosed.value = true;
        return;
      }
      if (!isUp) this.listener.onConnection({ isUp: true });
      isUp = true;
      this.retry = FIRST_RETRY_MS;
      this.after(QUIET_MS, this.probe);
      if (message.type === "refused") {
        if (message.seq === this.sent?.seq) this.sent?.settle(false);
      } else if (message.type !== "pong") {
        if (this.sent && "seq" in message && message.seq > this.sent.seq) this.sent.settle(true);
        this.listener.onEvent(message as T);
      }
    };
    socket.onclose = ({ code }) => {
      if (!reason || !FINAL_CLOSE_CODES.includes(code)) return this.lose(undefined, reason);
      this.close();
      this.listener.onGone(reason);
    };
    this.socket = socket;
    this.after(2 * ANSWER_MS, this.lose);
  };

  move(body: { seq: number; move: string }): Promise<boolean> {
    return new Promise((settle) => {
      if (this.socket?.readyState !== WebSocket.OPEN) return settle(false);
      this.socket.send(JSON.stringify(body));
      this.sent = { seq: body.seq, settle };
      setTimeout(settle, MOVE_MS, false);
    });
  }

  /** Pings the server, since a network that drops leaves a socket that looks open. */
  readonly probe = (): void => {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send("ping");
    this.after(ANSWER_MS, this.lose);
  };

  private readonly lose = (_?: Event, reason?: Message): void => {
    this.drop();
    this.listener.onConnection({ isUp: false, reason });
    // The delay is random, so that a restarted server is not met by everybody at once.
    this.after(this.retry * (0.75 + Math.random() / 2), this.reconnect);
    this.retry = Math.min(this.retry * 2, LONGEST_RETRY_MS);
  };

  private readonly wake = (): void => {
    if (!document.hidden) this.reconnect();
  };

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }

  private drop(): void {
    clearTimeout(this.timer);
    this.sent?.settle(false);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
