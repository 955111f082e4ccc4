// Somebody who writes on the pad, who remembers what they meant. Entries here are by player.
import type { PadState } from "../../src/backend";
import { byPlayer, bySeat, type Entry, idOf, type RowId } from "../../src/features/pad/entries";
import { storedAt, type Unsent } from "../../src/features/pad/sync/edits";
import { PadWriter } from "../../src/features/pad/sync/writer";
import { nextIndex, turnAt } from "../../src/features/pad/turns";
import { newId } from "../../src/shared/ids";
import { Fixer } from "./fixer";
import type { Network } from "./network";

export type Draw = (below: number) => number;

export interface Meant {
  entry: Entry | null;
  /** They only removed an edit, and so left the row as the board showed it. */
  isLeft?: boolean;
}

const TRICKS = 13;

export class Phone {
  readonly meant = new Map<RowId, Meant>();
  /** They had these entries before their eyes when they wrote over them. */
  readonly overruled: { row: RowId; entry: Entry | null }[] = [];
  readonly pushes: PadState[] = [];
  writer: PadWriter;
  form: { row: RowId; seen: Entry | null } | null = null;
  /** While a form is up for its answer, this ends the wait. */
  timeOut: (() => void) | null = null;
  fixer: Fixer | null = null;
  private outbox: { value: Record<string, Unsent> } = { value: {} };

  constructor(
    pad: PadState,
    readonly network: Network,
    private readonly draw: Draw,
  ) {
    this.writer = new PadWriter(pad, this.outbox, network.backend);
    network.expectChange = () => this.fixer?.expectation();
  }

  get pad(): PadState {
    return this.writer.pad.value;
  }

  reload(pad: PadState): void {
    this.network.abandon();
    this.outbox = JSON.parse(JSON.stringify(this.outbox));
    this.writer = new PadWriter(pad, this.outbox, this.network.backend);
    this.form = this.timeOut = this.fixer = null;
    this.pushes.length = 0;
    void this.writer.flush();
  }

  openNext(): void {
    const row = this.draw(4) ? nextIndex(this.pad, this.writer.waiting) : newId();
    if (row !== undefined) this.form = { row, seen: null };
  }

  openOld(): void {
    const rows = [...this.pad.deals.map(idOf), ...this.writer.waiting.map(({ row }) => row)];
    const row = rows.at(-1 - this.draw(Math.min(rows.length, 3)));
    if (row !== undefined) this.form = { row, seen: this.writer.seenAt(row) };
  }

  /** Saves the open form, or undoes its row. */
  save(undoes = false): void {
    if (!this.form) return;
    const { row, seen } = this.form;
    const entry = undoes && seen ? null : this.invent(row);
    const before = this.meant.get(row);
    this.form = null;
    this.meant.set(row, { entry: byPlayer(this.pad, entry) });
    this.overruled.push({ row, entry: seen });
    const timeout = new Promise<void>((resolve) => {
      this.timeOut = resolve;
    });
    const writer = this.writer;
    const refused = () => (before ? this.meant.set(row, before) : this.meant.delete(row));
    void writer
      .save(row, entry, seen, timeout)
      .catch(refused)
      .then(() => {
        if (writer === this.writer) this.timeOut = null;
      });
  }

  /** Opens the dialog for the pad's set-up, or goes on in it. */
  fix(): void {
    this.fixer ??= new Fixer(this.writer, this.draw);
    const { fixer } = this;
    if (fixer.isSaving) return;
    fixer.edit();
    if (!this.draw(3)) return;
    void fixer.save().then((isSaved) => {
      if (isSaved && fixer === this.fixer) this.fixer = null;
    });
  }

  /** Presses a button on one of the waiting cards. */
  answerCard(): void {
    const { waiting } = this.writer;
    const card = waiting[this.draw(waiting.length)];
    if (!card) return;
    const { row } = card;
    if (card.state === "clash" && this.draw(2)) {
      this.overruled.push({ row, entry: storedAt(this.pad, row) });
      this.writer.overwrite(row);
    } else {
      // If it is on its way, taking it back also replaces an equal entry from the other phone.
      if (card.state === "due") this.overruled.push({ row, entry: byPlayer(this.pad, card.entry) });
      this.meant.set(row, { entry: storedAt(this.pad, row), isLeft: true });
      this.writer.discard(row);
    }
  }

  /** Free rows often read alike, and now and then somebody miscounts. */
  private invent(row: RowId): Entry | null {
    const turn = turnAt(this.pad, this.writer.waiting, Number(row));
    if (typeof row === "string" || !turn) {
      return bySeat(this.pad, { name: "Misdeal", points: [this.draw(3), 0, 0, 0] });
    }
    const counts = [0, 0, 0, 0].map(() => this.draw(5));
    counts[3] = TRICKS - counts.slice(0, 3).reduce((a, b) => a + b) + Number(!this.draw(8));
    const contract = turn.choices[this.draw(turn.choices.length)] ?? "";
    const { declarer } = turn;
    return {
      contract,
      declarer,
      counts: { [`${contract}.trick`]: counts },
      order: [],
      doubles: [],
    };
  }
}
