// Gets one device's edits onto a pad, whatever the network does.
import { type Signal, signal } from "@preact/signals";
import {
  type Backend,
  type Message,
  type PadChanges,
  type PadState,
  Refusal,
} from "../../../backend";
import { byPlayer, type Entry, type RowId } from "../entries";
import {
  asSent,
  type Edit,
  inOrder,
  isStored,
  positionOf,
  statusOf,
  storedAt,
  type Unsent,
  type Write,
  writeFor,
} from "./edits";

/** With these statuses the entry itself is at fault, so its form is the place to say so. */
const BAD_ENTRY = [413, 422];
/** These statuses prove that nothing was written. Any other failure may hide a write. */
const REFUSED = [...BAD_ENTRY, 401, 403, 404];

/** How often a change is made again, when others keep writing before it arrives. */
const MOST_ATTEMPTS = 10;

/** What a writer needs of the back end, with the token filled in. */
export type PadBackend = Pick<Backend, "readPad" | "writeRow" | "undoRow" | "changePad">;

/** An edit as its writer is shown it. */
export interface Waiting {
  row: RowId;
  /** It goes by seat, and is null for a row that is being undone. */
  entry: Entry | null;
  state: "due" | "behind" | "clash" | "refused";
  problem?: Message;
}

export const needsAnswer = ({ state }: Waiting): boolean =>
  state === "clash" || state === "refused";

interface Refused {
  entry: string;
  rev: number;
  error: Refusal;
}

export class PadWriter {
  readonly pad: Signal<PadState>;
  /** A refused row is tried again once the pad has changed. */
  readonly refusals = signal(new Map<RowId, Refused>());
  private sending: Promise<void> | null = null;
  private mustRead = false;

  constructor(
    pad: PadState,
    private readonly outbox: { value: Record<string, Unsent> },
    private readonly backend: PadBackend,
  ) {
    this.pad = signal(pad);
    this.show(pad);
  }

  /** Lists the edits that are not stored yet, in the order in which they are sent. */
  get waiting(): Waiting[] {
    const pad = this.pad.value;
    const { edits, write, rev } = this.unsent;
    let isBlocked = false;
    return inOrder(edits).flatMap((edit) => {
      const isUnsure = edit.row === write?.row || pad.rev < rev;
      const status = isUnsure && !isStored(pad, edit) ? "due" : statusOf(pad, edit);
      if (status === "done") return [];
      const problem = status === "due" ? this.refusalOf(edit)?.error.reason : undefined;
      // A new row waits behind a new row that is held up. A correction does not: it may free them.
      const isNew = !edit.over;
      const state = problem
        ? "refused"
        : status === "due" && isNew && isBlocked
          ? "behind"
          : status;
      isBlocked ||= isNew && state !== "due";
      return { row: edit.row, entry: asSent(pad, edit), state, problem };
    });
  }

  /** Gives a row as this user sees it, by player. A form keeps that, to say what it replaces. */
  seenAt(row: RowId): Entry | null {
    const edit = this.waitingEditOf(row);
    return edit ? edit.entry : storedAt(this.pad.value, row);
  }

  /**
   * Stores an entry, which goes by seat, or else leaves it waiting. Null undoes the row. If the
   * server finds fault with it before `timeout`, this rejects and all is as it was. If the server
   * has not answered, `judge` may find the fault in its place.
   */
  async save(
    row: RowId,
    entry: Entry | null,
    seen: Entry | null,
    timeout: Promise<unknown>,
    judge?: () => Promise<Refusal | undefined>,
  ) {
    const pad = this.pad.value;
    const before = this.editOf(row);
    const edit: Edit = {
      row,
      entry: byPlayer(pad, entry),
      over: (this.waitingEditOf(row) ?? { over: seen }).over,
      position: before?.position ?? positionOf(pad, this.unsent.edits, row),
    };
    this.forgetRefusal(row);
    this.put(edit);
    await Promise.race([this.flush(), timeout]);
    const fault = judge && !this.refusalOf(edit) && this.editOf(row) ? await judge() : undefined;
    const error = this.refusalOf(edit)?.error ?? fault;
    const now = this.editOf(row);
    if (!now || !error || !BAD_ENTRY.includes(error.status)) return;
    if (before) this.put({ ...before, over: now.over });
    else this.discard(row);
    void this.flush();
    throw error;
  }

  /** Settles a clash: this device's edit replaces what somebody else has written meanwhile. */
  overwrite(row: RowId): void {
    const edit = this.editOf(row);
    if (edit) this.put({ ...edit, over: storedAt(this.pad.value, row) });
    void this.flush();
  }

  discard(row: RowId): void {
    const edit = this.editOf(row);
    const mayArrive = this.unsent.write?.row === row;
    if (edit && mayArrive) this.put({ ...edit, entry: edit.over, isWithdrawn: true });
    else this.keep({ edits: this.unsent.edits.filter((each) => each !== edit) });
    void this.flush();
  }

  /**
   * Changes the pad's set-up, which needs the network. If somebody else has written first,
   * `changesFor` is asked again with their pad. When it gives nothing, this gives false.
   */
  async change(changesFor: (pad: PadState) => PadChanges | undefined): Promise<boolean> {
    for (let attempt = 1; ; attempt++) {
      const { id: pad_id, rev } = this.pad.value;
      const changes = changesFor(this.pad.value);
      if (!changes || !Object.keys(changes).length) return changes !== undefined;
      try {
        this.receive(await this.backend.changePad({ pad_id, body: { ...changes, rev } }));
        return true;
      } catch (error) {
        const isStale = error instanceof Refusal && error.status === 409;
        if (!isStale || attempt === MOST_ATTEMPTS) throw error;
        await this.read();
      }
    }
  }

  /** Takes in a pad that was pushed, or that answered some other request. */
  receive(pad: PadState): void {
    // An older pad was overtaken on its way, or else the server has gone back to a backup.
    if (pad.rev < this.pad.value.rev) this.mustRead = true;
    else this.show(pad);
    void this.flush();
  }

  /** Resolves once all that can be sent has been, or the server has proved out of reach. */
  flush(): Promise<void> {
    // It starts a moment later, so that `sending` is set before it can end.
    this.sending ??= Promise.resolve().then(() => this.sendAll());
    return this.sending;
  }

  private async sendAll(): Promise<void> {
    try {
      for (;;) {
        if (this.mustRead || this.pad.value.rev < this.unsent.rev) await this.read();
        const write = this.unsent.write ?? this.nextWrite();
        if (!write) return;
        await this.send(write);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    } finally {
      this.sending = null;
    }
  }

  private async read(): Promise<void> {
    const known = this.pad.value;
    const pad = await this.backend.readPad({ pad_id: known.id });
    this.mustRead = false;
    if (pad.rev < this.pad.value.rev && known !== this.pad.value) return;
    this.show(pad);
    this.keep({ rev: pad.rev });
  }

  private nextWrite(): Write | undefined {
    const pad = this.pad.value;
    const edits = this.unsent.edits.filter((edit) => statusOf(pad, edit) !== "done");
    const next = this.waiting.find(
      ({ row, state }) =>
        state === "due" || (state === "refused" && this.refusals.value.get(row)?.rev !== pad.rev),
    );
    const edit = edits.find(({ row }) => row === next?.row);
    const write = edit && writeFor(pad, edit);
    if (write || edits.length < this.unsent.edits.length) this.keep({ edits, write });
    return write;
  }

  private async send(write: Write): Promise<void> {
    const { n, rev, id: edit, body } = write;
    const pad_id = this.pad.value.id;
    try {
      const pad = await (body
        ? this.backend.writeRow({ pad_id, n, body: { ...body, rev, edit } })
        : this.backend.undoRow({ pad_id, n, rev, edit }));
      if (pad.rev > this.pad.value.rev) this.show(pad);
      this.settle(write);
    } catch (error) {
      if (!(error instanceof Refusal) || ![409, ...REFUSED].includes(error.status)) throw error;
      if (this.isUnanswered(write)) this.keep({ write: undefined });
      if (error.status === 409) this.mustRead = true;
      else {
        const refused = { entry: JSON.stringify(write.entry), rev: this.pad.value.rev, error };
        this.refusals.value = new Map(this.refusals.value).set(write.row, refused);
      }
    }
  }

  private show(pad: PadState): void {
    this.pad.value = pad;
    const { write } = this.unsent;
    if (write && pad.rev > write.rev && isStored(pad, write)) this.settle(write);
  }

  /** Notes that a write has been stored. A later edit of its row now goes over it. */
  private settle(write: Write): void {
    if (!this.isUnanswered(write)) return;
    const edits = this.unsent.edits.flatMap((edit) => {
      if (edit.row !== write.row) return edit;
      const isSent = JSON.stringify(edit.entry) === JSON.stringify(write.entry);
      return isSent ? [] : { ...edit, over: write.entry };
    });
    this.forgetRefusal(write.row);
    this.keep({ edits, write: undefined });
  }

  /** Compares writes by content, since another tab may have stored the outbox again meanwhile. */
  private isUnanswered(write: Write): boolean {
    return JSON.stringify(this.unsent.write) === JSON.stringify(write);
  }

  private refusalOf(edit: Edit): Refused | undefined {
    const refused = this.refusals.value.get(edit.row);
    return refused?.entry === JSON.stringify(edit.entry) ? refused : undefined;
  }

  private forgetRefusal(row: RowId): void {
    const refusals = new Map(this.refusals.value);
    if (refusals.delete(row)) this.refusals.value = refusals;
  }

  private get unsent(): Unsent {
    return this.outbox.value[this.pad.value.id] ?? { edits: [], rev: 0 };
  }

  private editOf(row: RowId): Edit | undefined {
    return this.unsent.edits.find((edit) => edit.row === row);
  }

  private waitingEditOf(row: RowId): Edit | undefined {
    return this.waiting.some((each) => each.row === row) ? this.editOf(row) : undefined;
  }

  private put(edit: Edit): void {
    const { edits } = this.unsent;
    const isNew = !this.editOf(edit.row);
    this.keep({
      edits: isNew ? [...edits, edit] : edits.map((each) => (each.row === edit.row ? edit : each)),
    });
  }

  private keep(change: Partial<Unsent>): void {
    const { id, rev } = this.pad.value;
    const unsent = { ...this.unsent, rev: Math.max(this.unsent.rev, rev), ...change };
    const { [id]: _, ...others } = this.outbox.value;
    this.outbox.value = unsent.edits.length || unsent.write ? { ...others, [id]: unsent } : others;
  }
}
