// One page's hold on one pad: the socket, the pen, and a writer that is kept trying.
import { Refusal, request } from "../api/http";
import { LiveConnection } from "../api/live";
import type { Message } from "../i18n";
import { askToKeepStorage, Store } from "../store";
import { penFor } from "./api";
import type { RowId } from "./entries";
import { outbox, upgradeOutbox } from "./outbox";
import type { Entry, PadChanges, PadState } from "./types";
import { PadWriter } from "./writer";

/** How long a form stays up for its answer, before the entry is shown as waiting. */
const PATIENCE_MS = 2000;
const RETRY_MS = 4000;
const NO_PEN: Message = { code: "pad.not_its_pen", params: {} };

export class PadClient {
  readonly writer: PadWriter;
  readonly token: Store<string | null>;
  readonly connection = new Store<{ isUp: boolean; reason?: Message }>({ isUp: true });
  /** The row whose form is still up for its answer. */
  readonly awaited = new Store<RowId | null>(null);
  private readonly id: string;
  private readonly live: LiveConnection<{ type: "pad"; pad: PadState }>;
  private readonly retries = setInterval(() => this.writer.flush(), RETRY_MS);

  constructor(pad: PadState, token: string | null) {
    upgradeOutbox(pad);
    this.id = pad.id;
    this.token = new Store(token);
    this.writer = new PadWriter(pad, outbox, (...asked) => this.ask(...asked));
    this.live = new LiveConnection(() => `/pads/${pad.id}/live`, null, {
      onMessage: (message) => this.writer.receive(message.pad),
      onConnection: (isUp, reason) => this.connection.set({ isUp, reason }),
      onGone: (reason) => this.connection.set({ isUp: false, reason }),
    });
    void this.writer.flush();
  }

  /** As `PadWriter.save`. */
  async save(row: RowId, entry: Entry | null, seen: Entry | null): Promise<void> {
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    this.awaited.set(row);
    await this.writer.save(row, entry, seen, patience).finally(() => this.awaited.set(null));
    if (this.writer.waiting.length) askToKeepStorage();
  }

  async change(changes: PadChanges): Promise<void> {
    this.writer.receive(await this.ask("PATCH", "", changes));
  }

  countPens(): Promise<{ others: number; is_keeper: boolean }> {
    return this.ask("GET", "/pens");
  }

  async takePenBack(): Promise<void> {
    this.token.set((await this.ask<{ token: string }>("DELETE", "/pens")).token);
  }

  /** It may have been taken back, or renewed by taking back the others. */
  async checkPen(): Promise<void> {
    this.token.set(await penFor(this.id));
  }

  close(): void {
    this.live.close();
    clearInterval(this.retries);
  }

  private async ask<T = PadState>(method: string, path: string, body?: unknown): Promise<T> {
    const token = this.token.value;
    try {
      return await request<T>(`/pads/${this.id}${path}`, { method, token, body });
    } catch (error) {
      if (!(error instanceof Refusal) || ![401, 403].includes(error.status)) throw error;
      await this.checkPen();
      if (!this.token.value) throw new Refusal(403, NO_PEN);
      if (this.token.value === token) throw error;
      return this.ask(method, path, body);
    }
  }
}
