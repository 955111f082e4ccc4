// One page's connection to one pad: its events, this device's token, and a writer that is retried.
import { type Signal, signal } from "@preact/signals";
import {
  backend,
  type ConnectionState,
  type Message,
  type Pens,
  Refusal,
  type Subscription,
} from "../../../backend";
import { askToKeepStorage } from "../../../shared/store";
import { bySeat, type Entry, type RowId } from "../entries";
import { outbox, upgradeOutbox } from "./outbox";
import { Previews } from "./previews";
import { forget, isGone, type Opened, tokenFor } from "./remembered";
import { PadWriter } from "./writer";

/** How long a form stays up for its answer, before the entry is shown as waiting. */
const ANSWER_TIMEOUT_MS = 2000;
const PYTHON_TIMEOUT_MS = 10_000;
const RETRY_MS = 4000;
const MAY_NOT_WRITE: Message = { code: "pad.not_its_pen", params: {} };

const after = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

export class PadClient {
  readonly writer: PadWriter;
  readonly token: Signal<string | null>;
  readonly previews: Previews;
  readonly connection: Signal<ConnectionState>;
  /** The row whose form is still up for its answer. */
  readonly awaited = signal<RowId | null>(null);
  private readonly id: string;
  private readonly live: Subscription;
  private readonly retries = setInterval(() => this.writer.flush(), RETRY_MS);

  constructor({ pad, token, remembered }: Opened) {
    upgradeOutbox(pad);
    this.id = pad.id;
    this.token = signal(token);
    this.previews = new Previews(remembered?.rules);
    this.connection = signal({ isUp: !remembered });
    this.writer = new PadWriter(pad, outbox, {
      readPad: backend.readPad,
      writeRow: (request) => this.ask(backend.writeRow, request),
      undoRow: (request) => this.ask(backend.undoRow, request),
      changePad: (request) => this.ask(backend.changePad, request),
    });
    const onConnection = (state: ConnectionState) => {
      if (state.isUp && !this.connection.value.isUp && remembered) this.catchUp();
      this.connection.value = state;
      if (isGone(state.reason)) void forget(pad.id);
    };
    this.live = backend.followPad(
      { pad_id: pad.id },
      {
        onEvent: (event) => this.writer.receive(event.pad),
        onConnection,
        onGone: (reason) => onConnection({ isUp: false, reason }),
      },
    );
    if (remembered) this.catchUp();
    void this.writer.flush();
  }

  /** As `PadWriter.save`. */
  async save(row: RowId, entry: Entry | null, seen: Entry | null): Promise<void> {
    const judgesAlone = !this.connection.value.isUp && this.previews.latest.value;
    const judge = () => this.previews.faultOf(row, this.writer.pad.value, this.writer.waiting);
    this.awaited.value = row;
    try {
      await this.writer.save(row, entry, seen, after(judgesAlone ? 0 : ANSWER_TIMEOUT_MS), () =>
        Promise.race([judge(), after(PYTHON_TIMEOUT_MS)]),
      );
    } finally {
      this.awaited.value = null;
    }
    if (this.writer.waiting.length) askToKeepStorage();
  }

  /** Saves a removed entry again. It goes by player, since they may have changed places since. */
  putBack(row: RowId, entry: Entry | null, seen: Entry | null): Promise<void> {
    return this.save(row, bySeat(this.writer.pad.value, entry), seen);
  }

  countPens(): Promise<Pens> {
    return this.ask(backend.countPens, { pad_id: this.id });
  }

  async takePensBack(): Promise<void> {
    this.token.value = (await this.ask(backend.takePensBack, { pad_id: this.id })).token;
  }

  /** The pad's keeper may have withdrawn it, or another tab may have renewed it. */
  async refreshToken(): Promise<void> {
    this.token.value = await tokenFor(this.id);
  }

  close(): void {
    this.live.close();
    clearInterval(this.retries);
  }

  /** What was remembered may be out of date, and a network may let no socket through. */
  private catchUp(): void {
    const read = backend.readPad({ pad_id: this.id }).then((pad) => this.writer.receive(pad));
    void Promise.allSettled([read, this.refreshToken()]);
  }

  /** Calls a use case with the token, and again if the token turns out to have been renewed. */
  private async ask<Request, Reply>(
    useCase: (request: Request) => Promise<Reply>,
    request: NoInfer<Request>,
  ): Promise<Reply> {
    const token = this.token.value;
    try {
      return await useCase({ ...request, token });
    } catch (error) {
      if (!(error instanceof Refusal) || ![401, 403].includes(error.status)) throw error;
      await this.refreshToken();
      if (!this.token.value) throw new Refusal(403, MAY_NOT_WRITE);
      if (this.token.value === token) throw error;
      return this.ask(useCase, request);
    }
  }
}
