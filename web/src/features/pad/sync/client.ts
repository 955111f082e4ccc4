// Connects a page to a pad: it follows the pad, holds this device's token, and retries writes.

import { effect, type Signal, signal } from "@preact/signals";
import {
  backend,
  type ConnectionState,
  isBarbuKept,
  type PadRules,
  type PadState,
  Refusal,
  type Subscription,
  said,
  warmUp,
} from "../../../backend";
import { askToKeepStorage } from "../../../shared/store";
import { bySeat, type Entry, type RowId } from "../entries";
import { outbox } from "./outbox";
import { type Preview, previewOf } from "./preview";
import { forget, isGone, type Opened, tokenFor } from "./remembered";
import { needsAnswer, PadWriter, type Waiting } from "./writer";

/** How long a form stays up for its answer, before the entry is shown as waiting. */
const ANSWER_TIMEOUT_MS = 2000;
const PYTHON_TIMEOUT_MS = 10_000;
const RETRY_MS = 4000;

const after = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

export class PadClient {
  readonly writer: PadWriter;
  readonly token: Signal<string | null>;
  /** A preview needs the pad's rules as data. */
  readonly rules = signal<PadRules | undefined>(undefined);
  readonly connection: Signal<ConnectionState>;
  /** This row has been saved, and its form is still up to hear the answer. */
  readonly awaited = signal<RowId | null>(null);
  /** The last preview stays while the next is worked out, so that the totals do not jump back. */
  private readonly preview = signal<Preview | undefined>(undefined);
  private previewsAsked = 0;
  private readonly stopPreviews: () => void;
  private readonly live: Subscription;
  private readonly retries = setInterval(() => this.writer.flush(), RETRY_MS);

  constructor({ pad, token, remembered }: Opened) {
    this.token = signal(token);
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
      const needsPython = !state.isUp && isBarbuKept() && this.token.value;
      if (needsPython) warmUp(false).catch(() => {}); // for the previews to come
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
    this.stopPreviews = effect(() => {
      if (this.awaited.value === null) void this.updatePreview();
    });
    if (remembered) this.catchUp();
    void this.writer.flush();
  }

  /** Gives the pad to show. Where there is a preview, the waiting entries are `added` into it. */
  get shown(): { pad: PadState; waiting: Waiting[]; added: RowId[] } {
    const [stored, preview] = [this.writer.pad.value, this.preview.value];
    const unsent = this.writer.waiting.filter(({ row }) => row !== this.awaited.value);
    const isOfUse = unsent.length > 0 && preview?.pad.fixes === stored.fixes;
    if (!isOfUse) return { pad: stored, waiting: unsent, added: [] };
    const waiting = unsent.map((edit): Waiting => {
      const problem = preview.refusals.get(edit.row);
      return problem && !needsAnswer(edit) ? { ...edit, state: "refused", problem } : edit;
    });
    return { ...preview, waiting };
  }

  /** Saves as `PadWriter.save` does. If the server is silent, the preview may refuse the entry. */
  async save(row: RowId, entry: Entry | null, seen: Entry | null): Promise<void> {
    const judgesAlone = !this.connection.value.isUp && this.preview.value;
    const judge = async () => {
      const preview = await Promise.race([this.updatePreview(), after(PYTHON_TIMEOUT_MS)]);
      const reason = preview?.refusals.get(row);
      return reason && new Refusal(422, reason);
    };
    this.awaited.value = row;
    try {
      await this.writer.save(row, entry, seen, after(judgesAlone ? 0 : ANSWER_TIMEOUT_MS), judge);
    } finally {
      this.awaited.value = null;
    }
    if (this.writer.waiting.length) askToKeepStorage();
  }

  /** Saves a removed entry again. It has players' ids, since they may have changed places since. */
  putBack(row: RowId, entry: Entry | null, seen: Entry | null): Promise<void> {
    return this.save(row, bySeat(this.writer.pad.value, entry), seen);
  }

  /** Asks for the token again, since the keeper may have withdrawn it or another tab renewed it. */
  async refreshToken(): Promise<void> {
    this.token.value = await tokenFor(this.writer.pad.value.id);
  }

  close(): void {
    this.live.close();
    this.stopPreviews();
    clearInterval(this.retries);
  }

  private async updatePreview(): Promise<Preview | undefined> {
    const asked = ++this.previewsAsked;
    const preview = await previewOf(this.writer.pad.value, this.writer.waiting, this.rules.value);
    if (asked === this.previewsAsked) this.preview.value = preview;
    return preview;
  }

  /** Reads a remembered pad afresh. It does not wait for the socket, which a network may block. */
  private catchUp(): void {
    const pad_id = this.writer.pad.value.id;
    const read = backend.readPad({ pad_id }).then((pad) => this.writer.receive(pad));
    void Promise.allSettled([read, this.refreshToken()]);
  }

  /** Calls a use case with the token, and again if the token turns out to have been renewed. */
  async ask<Request, Reply>(
    useCase: (request: Request) => Promise<Reply>,
    request: NoInfer<Request>,
  ): Promise<Reply> {
    const token = this.token.value;
    try {
      return await useCase({ ...request, token });
    } catch (error) {
      if (!(error instanceof Refusal) || ![401, 403].includes(error.status)) throw error;
      await this.refreshToken();
      if (!this.token.value) throw new Refusal(403, said("pad.not_its_pen"));
      if (this.token.value === token) throw error;
      return this.ask(useCase, request);
    }
  }
}
