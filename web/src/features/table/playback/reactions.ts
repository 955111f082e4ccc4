// What the court says at the table. It is given only what a watcher sees, so it gives nothing away.
import { signal } from "@preact/signals";
import type { StartedTable } from "../../../backend";
import { isMember, type Member } from "../../../shared/court/members";
import type { Cue } from "./scene";

type Seen = Pick<StartedTable, "id" | "seq" | "players" | "winner" | "deal">;
type Feeling = "hello" | "hurt" | "glad";

export interface Reaction {
  table: string;
  deal: number;
  seat: number;
  member: Member;
  feeling: Feeling;
  /** Is said in place of the member's words. */
  look?: string;
}

const SHOWN_MS = 2600;
const LOOKS = { hurt: "😖", glad: "😏" };
/** One occasion in so many is taken. */
const RESERVE = 3;

export const reaction = signal<Reaction | null>(null);
let last: Reaction | null = null;

/** Has a member react now and then, and never twice in a deal. */
export function reactTo(cue: Cue, seen: Seen): void {
  if (last?.table === seen.id && last.deal === seen.deal.index) return;
  const found = reactionTo(cue, seen);
  if (!found) return;
  reaction.value = last = found;
  setTimeout(() => {
    if (reaction.value === found) reaction.value = null;
  }, SHOWN_MS);
}

/** The lots are drawn from the table and the move's number, so that every screen shows the same. */
export function reactionTo(cue: Cue, seen: Seen): Reaction | null {
  const { id, seq, players, deal } = seen;
  const lot = [...`${seq}${id}`].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 65521, 0);
  const members = players.flatMap(({ bot }, seat) => (isMember(bot) ? [seat] : []));
  const found = occasion(cue, seen);
  if (!found || (found.feeling !== "hello" && lot % RESERVE)) return null;
  const seat = found.seat ?? members[(lot >> 4) % members.length] ?? -1;
  const member = players[seat]?.bot ?? null;
  if (!isMember(member)) return null;
  const look = found.feeling !== "hello" && (lot >> 3) % 2 ? LOOKS[found.feeling] : undefined;
  return { table: id, deal: deal.index, seat, member, feeling: found.feeling, look };
}

/** Without a `seat`, any member may speak. */
function occasion(cue: Cue, seen: Seen): { feeling: Feeling; seat?: number } | null {
  if (cue.kind === "move") {
    const isOut = seen.deal.layout && !seen.deal.layout.out.length && cue.move !== "pass";
    return isOut && seen.deal.cards_left[cue.seat] === 1
      ? { feeling: "glad", seat: cue.seat }
      : null;
  }
  const moment = cue.kind === "moment" ? cue.moment : null;
  if (cue.kind === "deal" && seen.deal.index === 0) return { feeling: "hello" };
  if (moment?.kind !== "collect" || !moment.points) return null;
  const isPrize = moment.points > 0 === (seen.winner === "highest");
  if (isPrize) return { feeling: "glad", seat: moment.winner };
  return seen.players[moment.winner]?.bot
    ? { feeling: "hurt", seat: moment.winner }
    : { feeling: "glad" };
}
