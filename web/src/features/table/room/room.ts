// A room is one device's connection to one table: its events, its people, its chat and requests.
import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import {
  type ArgumentsFor,
  backend,
  type ChatEvent,
  type ChatLine,
  type ConnectionState,
  type GameEvent,
  type Message,
  type RoomEvent,
  type RoomState,
  reasonOf,
  type Screen,
  type Seated,
  type Subscription,
} from "../../../backend";
import type { Joined } from "../../../shared/seats";
import { isHeard } from "./people/muted";

const LINES_KEPT = 100;
const BUBBLE_MS = 5000;
/** This is a little longer than the server waits before it lets a bot hold a seat. */
const GONE_MS = 6000;

type Place = Pick<Joined["table"], "id" | "seq" | "seat"> & { first_seq?: number | null };

interface ChatState {
  lines: ChatLine[];
  /** The lines that have only just come, which show as speech bubbles. */
  fresh: ChatLine[];
  unread: number;
}

/** Somebody whom the reader has tapped, perhaps by one of their lines in the chat. */
interface Chosen {
  who: string;
  line?: number;
}

export class Room {
  readonly id: string;
  /** Those who pass this device round, if any do. The socket is then a watcher's. */
  readonly people: Seated[];
  /** Where the device is passed round, this is the token of whoever had it last. */
  token: string | null;
  readonly state = signal<RoomState | null>(null);
  readonly chat = signal<ChatState>({ lines: [], fresh: [], unread: 0 });
  readonly chosen = signal<Chosen | null>(null);
  readonly connection = signal<ConnectionState>({ isUp: true });
  /** The seats whose people have been without a connection for a while. */
  readonly gone = signal<number[]>([]);
  /** When the present turn's time is up, by `performance.now`. */
  deadline = 0;
  /** When the time to answer a take-back is up, by `performance.now`. */
  takeBackDeadline = 0;
  /** The last event that came while nobody was looking at this page. */
  readonly missedUpTo = signal(0);
  private isCatchingUp = true;
  private live: Subscription;
  /** The number of the last game event. */
  private seq: number;
  private readonly absences = new Map<number, ReturnType<typeof setTimeout>>();

  private follower: ((event: GameEvent) => void) | null = null;
  private unfollowed: GameEvent[] = [];

  constructor(
    { table, token, people }: Omit<Joined, "table"> & { table: Place },
    private readonly onGone: (wasIn: boolean, reason: Message) => void,
    private readonly onlySeats = false,
    private readonly screen?: Screen,
  ) {
    this.id = table.id;
    this.token = token;
    this.people = people;
    if (table.seq !== table.first_seq) this.missedUpTo.value = table.seq;
    this.seq = table.seq;
    this.live = this.connect();
  }

  /** Connects again as the guest whose token this is. */
  adopt(token: string): void {
    if (token === this.token) return;
    this.token = token;
    this.live.close();
    this.live = this.connect();
  }

  get isPassedRound(): boolean {
    return this.people.length > 0;
  }

  get isShared(): boolean {
    return this.state.value?.is_shared ?? false;
  }

  get isHost(): boolean {
    const { seat, host } = this.state.value ?? {};
    return seat != null && seat === host;
  }

  get awaitsTakeBack(): boolean {
    return Boolean(this.state.value?.take_back);
  }

  get isAskedToTakeBack(): boolean {
    const { seat, take_back: asked } = this.state.value ?? {};
    return !!asked?.awaited.some((each) => each === seat);
  }

  /** The chat's latest lines, but for those of people whom the reader has muted. */
  get fresh(): ChatLine[] {
    return this.chat.value.fresh.filter(isHeard);
  }

  /** Says whether this is the id of a person on another device than the reader's. */
  isOther(who?: string | null): who is string {
    const { players = [], guests = [], seat, guest } = this.state.value ?? {};
    const own = players[seat ?? -1] ?? guests.find(({ id }) => id === guest);
    return this.isShared && !!who && who !== own?.who;
  }

  choose(chosen: Chosen | null): void {
    this.chosen.value = chosen;
  }

  /** Game events go to one follower. While there is none, between two screens, they are kept. */
  follow(follower: (event: GameEvent) => void): () => void {
    this.follower = follower;
    while (this.follower === follower && this.unfollowed[0]) {
      follower(this.unfollowed.shift() as GameEvent);
    }
    return () => {
      if (this.follower === follower) this.follower = null;
    };
  }

  /** Calls a use case as this seat, and rejects with a `Message`. Any change comes as an event. */
  async ask<Request extends { table_id: string }, Reply>(
    useCase: (request: Request) => Promise<Reply>,
    ...[rest]: ArgumentsFor<Omit<Request, "table_id">>
  ): Promise<Reply> {
    try {
      return await useCase({ token: this.token, ...(rest as Request), table_id: this.id });
    } catch (error) {
      const reason = reasonOf(error);
      // A watcher's socket is not told when the seats of those who pass the device have gone.
      if (this.isPassedRound && reason.code === "table.not_your_seat") this.onGone(true, reason);
      throw reason;
    } finally {
      this.live.probe();
    }
  }

  /** Sends a move over the socket if that is this seat's, and otherwise as `ask` does. */
  async move(seq: number, move: string): Promise<void> {
    const body = { seq, move };
    if (!this.isPassedRound && (await this.live.move?.(body))) return;
    await this.ask(backend.makeMove, { body }).catch((reason: Message) => {
      // The table has gone on, perhaps by this very move, and its events will show how.
      if (reason.code !== "table.stale" || Number(reason.params.seq) <= seq) throw reason;
    });
  }

  markChatRead(): void {
    this.chat.value = { ...this.chat.value, unread: 0 };
  }

  close(): void {
    this.live.close();
    for (const timer of this.absences.values()) clearTimeout(timer);
  }

  private connect(): Subscription {
    return backend.followTable(
      {
        table_id: this.id,
        seq: this.seq,
        token: this.token,
        onlySeats: this.onlySeats,
        screen: this.screen,
      },
      {
        onEvent: (event) => this.receive(event),
        onConnection: (state) => {
          this.isCatchingUp = true;
          this.connection.value = state;
        },
        onGone: (reason) => this.onGone(this.token !== null, reason),
      },
    );
  }

  private receive(event: GameEvent | RoomEvent | ChatEvent): void {
    if ("seq" in event) this.seq = event.seq;
    if (event.type === "company") this.isCatchingUp = false;
    if ("seq" in event && (this.isCatchingUp || document.hidden)) this.missedUpTo.value = event.seq;
    if (event.type === "company") this.setState(event.company);
    else if (event.type === "chat") this.addLines(event.lines, event.is_past);
    else if (this.follower) this.follower(event);
    else this.unfollowed.push(event);
  }

  private setState(roomState: RoomState): void {
    this.deadline = performance.now() + 1000 * (roomState.clock?.seconds ?? 0);
    this.takeBackDeadline = performance.now() + 1000 * (roomState.take_back?.seconds ?? 0);
    roomState.players.forEach(({ bot, is_open, is_held, is_connected }, seat) => {
      const hasTime = roomState.is_slow && !roomState.late.includes(seat);
      if (!roomState.is_shared || bot || is_open || is_held || is_connected || hasTime) {
        clearTimeout(this.absences.get(seat));
        if (this.absences.delete(seat)) this.gone.value = this.gone.value.filter((n) => n !== seat);
      } else if (!this.absences.has(seat)) {
        const markGone = () => {
          this.gone.value = [...this.gone.value, seat];
        };
        this.absences.set(seat, setTimeout(markGone, GONE_MS));
      }
    });
    this.state.value = roomState;
  }

  /** Past lines replace the known ones, some of which a deleted player may have taken along. */
  private addLines(lines: ChatLine[], isPast: boolean): void {
    const known = this.chat.value;
    const added = lines.filter(({ id }) => id > (known.lines.at(-1)?.id ?? 0));
    const fresh = isPast ? [] : added;
    const isNews = (line: ChatLine) =>
      line.kind === "said" && this.isOther(line.who) && isHeard(line);
    const missed = isPast && !known.lines.length ? [] : added;
    this.chat.value = {
      lines: isPast ? lines : [...known.lines, ...added].slice(-LINES_KEPT),
      fresh: isPast ? [] : [...known.fresh, ...fresh],
      unread: Math.min(
        known.unread + missed.filter(isNews).length,
        isPast ? lines.filter(isNews).length : Infinity,
      ),
    };
    const fade = () => {
      const now = this.chat.value;
      this.chat.value = { ...now, fresh: now.fresh.filter((line) => !fresh.includes(line)) };
    };
    if (fresh.length) setTimeout(fade, BUBBLE_MS);
  }
}

export const RoomContext = createContext<Room | null>(null);

export const useRoom = (): Room => useContext(RoomContext) as Room;
