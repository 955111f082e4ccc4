// One device's place at one table: its socket, the company, and what it can ask of them.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { reasonOf, request } from "../api/http";
import { LiveConnection } from "../api/live";
import type { Joined } from "../api/tables";
import type { ChatLine, Company, GameMessage, LiveMessage } from "../api/types";
import type { Message } from "../i18n";
import { Store } from "../store";

const LINES_KEPT = 100;
const BUBBLE_MS = 5000;
/** A little longer than the server waits before it lets a bot hold a seat. */
const GONE_MS = 6000;

interface Talk {
  lines: ChatLine[];
  /** Those that have only just come. */
  fresh: ChatLine[];
  unread: number;
}

export class Room {
  readonly id: string;
  readonly token: string | null;
  readonly company = new Store<Company | null>(null);
  readonly talk = new Store<Talk>({ lines: [], fresh: [], unread: 0 });
  readonly connection = new Store<{ isUp: boolean; reason?: Message }>({ isUp: true });
  /** The seats whose people have been without a connection for a while. */
  readonly gone = new Store<number[]>([]);
  /** When the present turn's time is up, by `performance.now`. */
  deadline = 0;
  private readonly live: LiveConnection<LiveMessage>;
  private readonly absences = new Map<number, ReturnType<typeof setTimeout>>();
  private seq: number;
  private follower: ((message: GameMessage) => void) | null = null;
  private unfollowed: GameMessage[] = [];

  constructor({ table, token }: Joined, onGone: (reason: Message) => void) {
    this.id = table.id;
    this.token = token;
    this.seq = table.seq;
    this.live = new LiveConnection(
      () => `/tables/${this.id}/live?company=true&seq=${this.seq}`,
      token,
      {
        onMessage: (message) => this.receive(message),
        onConnection: (isUp, reason) => this.connection.set({ isUp, reason }),
        onGone,
      },
    );
  }

  /** Moves wait here while one screen hands over to the next. */
  follow(follower: (message: GameMessage) => void): () => void {
    this.follower = follower;
    while (this.follower === follower && this.unfollowed[0]) {
      follower(this.unfollowed.shift() as GameMessage);
    }
    return () => {
      if (this.follower === follower) this.follower = null;
    };
  }

  /** Rejects with the reason. Whatever it changes comes back by the socket. */
  async ask(method: string, path: string, body?: unknown): Promise<void> {
    try {
      await request(`/tables/${this.id}${path}`, { method, token: this.token, body });
    } catch (error) {
      throw reasonOf(error);
    } finally {
      this.live.probe();
    }
  }

  close(): void {
    this.live.close();
    for (const timer of this.absences.values()) clearTimeout(timer);
  }

  private receive(message: LiveMessage): void {
    if (message.type === "company") this.meet(message.company);
    else if (message.type === "chat") this.hear(message.lines, message.is_past);
    else {
      this.seq = message.seq;
      if (this.follower) this.follower(message);
      else this.unfollowed.push(message);
    }
  }

  private meet(company: Company): void {
    this.deadline = performance.now() + 1000 * (company.clock?.seconds ?? 0);
    company.players.forEach(({ bot, is_open, is_held, is_connected }, seat) => {
      if (bot || is_open || is_held || is_connected) {
        clearTimeout(this.absences.get(seat));
        if (this.absences.delete(seat)) this.gone.set(this.gone.value.filter((n) => n !== seat));
      } else if (!this.absences.has(seat)) {
        const timer = setTimeout(() => this.gone.set([...this.gone.value, seat]), GONE_MS);
        this.absences.set(seat, timer);
      }
    });
    this.company.set(company);
  }

  private hear(lines: ChatLine[], isPast: boolean): void {
    const known = this.talk.value;
    const added = lines.filter(({ id }) => id > (known.lines.at(-1)?.id ?? 0));
    const fresh = isPast ? [] : added;
    const own = this.company.value?.seat;
    const missed = isPast && !known.lines.length ? [] : added;
    this.talk.set({
      lines: [...known.lines, ...added].slice(-LINES_KEPT),
      fresh: [...known.fresh, ...fresh],
      unread:
        known.unread + missed.filter(({ kind, seat }) => kind === "said" && seat !== own).length,
    });
    const fade = () =>
      this.talk.patch({ fresh: this.talk.value.fresh.filter((line) => !fresh.includes(line)) });
    if (fresh.length) setTimeout(fade, BUBBLE_MS);
  }
}

export const RoomContext = createContext<Room | null>(null);

export const useRoom = (): Room => useContext(RoomContext) as Room;
