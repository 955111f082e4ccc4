// Tracks who has the device, at a table where it is passed round. The page follows such a table as
// a watcher, and fetches one person's view when they ask for it.
import { signal } from "@preact/signals";
import type { PlayEvent, StartedTable, TableState } from "../../../backend";
import type { Room } from "../room/room";

interface Shown {
  table: StartedTable;
  isReady: boolean;
}

export class Passing {
  /** The move that can be taken back, until somebody else has looked at their cards. */
  readonly lastChoice = signal<{ seat: number; seq: number; move: string } | null>(null);
  private readonly view = signal<TableState | null>(null);
  /** The table stays turned to whoever had the device last. */
  private nearest: number;
  private seq: number;
  /** Goes up whenever a view that is still on its way has become unwanted. */
  private changes = 0;

  constructor(
    table: StartedTable,
    private readonly room: Pick<Room, "people" | "token">,
    private readonly read: (at: number, token: string | null) => Promise<TableState>,
  ) {
    this.seq = table.seq;
    this.nearest = table.passes_to ?? room.people[0]?.seat ?? 0;
  }

  /** Adds the hand of whoever has the device to a watcher's scene. */
  seen<Scene extends Shown>(scene: Scene): Scene {
    const view = this.view.value;
    const table = { ...scene.table, nearest: this.nearest };
    if (!view) return { ...scene, table, isReady: false };
    const { seat, hand, legal_moves, refusals, can_claim } = view;
    const isCurrent = view.seq === table.seq;
    return {
      ...scene,
      table: { ...table, seat, hand, ...(isCurrent && { legal_moves, refusals, can_claim }) },
      isReady: scene.isReady && isCurrent,
    };
  }

  /** Gives the person to pass the device to, once a watcher's scene has played out. */
  awaited({ table, isReady }: Shown): number | null {
    return isReady && !this.view.value ? table.passes_to : null;
  }

  async show(seat: number): Promise<void> {
    const { changes, room } = this;
    const token = room.people.find((person) => person.seat === seat)?.token ?? null;
    const view = await this.read(this.seq, token);
    if (changes !== this.changes) return;
    if (seat !== this.lastChoice.value?.seat) this.lastChoice.value = null;
    room.token = token;
    this.nearest = seat;
    this.view.value = view;
  }

  hide(): void {
    this.changes++;
    this.view.value = null;
  }

  /** Call it as each event comes, which is before the table has shown it. */
  receive(event: PlayEvent): void {
    this.seq = event.seq;
    this.changes++;
    const view = this.view.value;
    const move = event.type === "move" ? event : null;
    if (!move || move.ended) this.lastChoice.value = null;
    else if (view?.seat === move.seat && !move.by && view.legal_moves.length > 1) {
      this.lastChoice.value = { seat: move.seat, seq: move.seq, move: move.move };
    }
    if (!view) return;

    const next = event.state.passes_to;
    if (move?.ended || (next !== null && next !== view.seat)) {
      this.hide();
      return;
    }
    this.view.value = { ...view, hand: view.hand.filter((card) => card !== move?.move) };
    // If it fails, they are asked again, and their tap says why.
    if (next !== null) this.show(next).catch(() => this.hide());
  }
}
