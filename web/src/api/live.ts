import type { LiveMessage } from "./types";

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 4000;

interface Listener {
  onMessage(message: LiveMessage): void;
  onConnection(isUp: boolean): void;
}

/** A table's socket. It reconnects by itself and resumes after the last `seq` that it saw. */
export class LiveConnection {
  private socket: WebSocket | null = null;
  private retry = FIRST_RETRY_MS;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly id: string,
    private readonly token: string | null,
    private seq: number,
    private readonly listener: Listener,
  ) {
    this.reconnect();
    addEventListener("online", this.reconnect);
    document.addEventListener("visibilitychange", this.wake);
  }

  close(): void {
    this.drop();
    removeEventListener("online", this.reconnect);
    document.removeEventListener("visibilitychange", this.wake);
  }

  readonly reconnect = (): void => {
    this.drop();
    const address = `${location.origin.replace("http", "ws")}/api/tables/${this.id}/live`;
    const protocols = this.token ? ["barbu", `bearer.${this.token}`] : ["barbu"];
    const socket = new WebSocket(`${address}?seq=${this.seq}`, protocols);
    socket.onopen = () => this.listener.onConnection(true);
    socket.onmessage = ({ data }) => {
      const message: LiveMessage = JSON.parse(data);
      if (message.type !== "error") {
        this.seq = message.seq;
        this.retry = FIRST_RETRY_MS;
      }
      this.listener.onMessage(message);
    };
    socket.onclose = () => {
      this.listener.onConnection(false);
      this.timer = setTimeout(this.reconnect, this.retry);
      this.retry = Math.min(this.retry * 2, LONGEST_RETRY_MS);
    };
    this.socket = socket;
  };

  // A phone that slept can hold a socket that looks open and is dead.
  private readonly wake = (): void => {
    if (!document.hidden) this.reconnect();
  };

  private drop(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }
}
