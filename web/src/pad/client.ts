// One device's hold on one pad: the socket, and the edits that have yet to reach the server.
import { Refusal, reasonOf, request } from "../api/http";
import { LiveConnection } from "../api/live";
import type { Message } from "../i18n";
import { SavedStore, Store } from "../store";
import { type Edit, entryOf, fateOf, placeOf } from "./edits";
import type { PadState } from "./types";

/** How long a form stays up for its answer, before the entry is shown as waiting. */
const PATIENCE_MS = 2000;
const RETRY_MS = 4000;
const REFUSED = [401, 403, 404, 413, 422];

export const outbox = new SavedStore<Record<string, Edit[]>>("barbu.pad_outbox", {});

export class PadClient {
  readonly pad: Store<PadState>;
  readonly connection = new Store<{ isUp: boolean; reason?: Message }>({ isUp: true });
  /** The key of the edit whose form is still up. */
  readonly awaited = new Store<string | null>(null);
  private readonly path: string;
  private readonly live: LiveConnection<{ type: "pad"; pad: PadState }>;
  private readonly retries = setInterval(() => this.flush(), RETRY_MS);
  private sending: Promise<void> | null = null;

  constructor(
    pad: PadState,
    readonly token: string | null,
  ) {
    this.pad = new Store(pad);
    this.path = `/pads/${pad.id}`;
    this.live = new LiveConnection(() => `${this.path}/live`, null, {
      onMessage: (message) => {
        this.pad.set(message.pad);
        void this.flush();
      },
      onConnection: (isUp, reason) => this.connection.set({ isUp, reason }),
      onGone: (reason) => this.connection.set({ isUp: false, reason }),
    });
  }

  get edits(): Edit[] {
    return outbox.value[this.pad.value.id] ?? [];
  }

  /** Rejects if the server refuses at once. Otherwise the edit is stored, or kept for later. */
  async save(edit: Omit<Edit, "key"> & { key?: string }): Promise<void> {
    const { key = `${Date.now()} ${Math.random()}`, entry, index, over } = edit;
    const isNew = !this.edits.some((each) => each.key === key);
    this.awaited.set(key);
    this.keep(isNew ? [...this.edits, { key, entry, index, over }] : this.edits);
    this.update(key, { entry, problem: undefined });
    await Promise.race([this.flush(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    const problem = this.edits.find((each) => each.key === key)?.problem;
    if (problem && isNew) this.discard(key);
    this.awaited.set(null);
    if (problem) throw problem;
  }

  /** In place of what somebody else has written meanwhile. */
  insist(edit: Edit): void {
    const { value: pad } = this.pad;
    this.update(edit.key, { over: entryOf(pad.deals[placeOf(pad, edit)]) });
    void this.flush();
  }

  discard(key: string): void {
    this.keep(this.edits.filter((edit) => edit.key !== key));
  }

  /** `rev` is that of the pad in which the row was seen. */
  async undo(place: number, rev: number): Promise<void> {
    await this.write("DELETE", `/deals/${place}?rev=${rev}`);
  }

  async setEnded(isEnded: boolean): Promise<void> {
    await this.write("PATCH", "", { is_ended: isEnded });
  }

  close(): void {
    this.live.close();
    clearInterval(this.retries);
  }

  private flush(): Promise<void> {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = null;
    });
    return this.sending;
  }

  /** In order, since each deal follows from those before. */
  private async sendAll(): Promise<void> {
    for (let edit = this.edits[0]; edit && !edit.problem; edit = this.edits[0]) {
      const fate = fateOf(this.pad.value, edit);
      if (fate === "clash") return;
      try {
        if (fate === "due") await this.send(edit);
        this.discard(edit.key);
      } catch (error) {
        const status = error instanceof Refusal ? error.status : 0;
        if (REFUSED.includes(status)) this.update(edit.key, { problem: reasonOf(error) });
        if (status !== 409 || !(await this.catchUp())) return;
      }
    }
  }

  private async send(edit: Edit): Promise<void> {
    const place = placeOf(this.pad.value, edit);
    this.update(edit.key, { sentTo: place });
    await this.write("PUT", `/deals/${place}`, { ...edit.entry, rev: this.pad.value.rev });
  }

  private async write(method: string, path: string, body?: unknown): Promise<void> {
    const pad = await request<PadState>(this.path + path, { method, token: this.token, body });
    if (pad.rev > this.pad.value.rev) this.pad.set(pad);
  }

  private catchUp(): Promise<boolean> {
    return request<PadState>(this.path).then(
      (pad) => {
        this.pad.set(pad);
        return true;
      },
      () => false,
    );
  }

  private update(key: string, change: Partial<Edit>): void {
    this.keep(this.edits.map((edit) => (edit.key === key ? { ...edit, ...change } : edit)));
  }

  private keep(edits: Edit[]): void {
    const { [this.pad.value.id]: _, ...others } = outbox.value;
    outbox.set(edits.length ? { ...others, [this.pad.value.id]: edits } : others);
  }
}
