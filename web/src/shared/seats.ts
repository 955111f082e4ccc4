// Keeps the tokens of this device's seats, and the position at which each table is to open.
import {
  backend,
  type GameRecord,
  isOnDevice,
  type NewGuest,
  type NewTable,
  type OwnSeats,
  Refusal,
  reasonOf,
  type Seated,
  type TableState,
} from "../backend";
import { opponents, pickedBots } from "./court";
import { language } from "./i18n";
import { pickedPortrait } from "./look/portraits";
import { SavedStore } from "./store";

const tokens = new Map<string, string>();
/** The tables at which several people play on this device. */
const passedRound = new Set<string>();
const bookmarks = new SavedStore<Record<string, number>>("barbu.bookmarks", {});

/** Makes a table open at `seq`, such as the cut or an unread result, or with null at its latest. */
export function bookmark(id: string, seq: number | null): void {
  const { [id]: _, ...others } = bookmarks.value;
  bookmarks.value = seq === null ? others : { ...others, [id]: seq };
}

export const dropToken = (id: string) => tokens.delete(id);

export async function openTable(body: NewTable): Promise<string> {
  const isShared = body.seats.includes("open");
  const portraits = body.seats.filter((seat) => seat === "me").map((_, n) => pickedPortrait(n));
  const { id, token } = await backend.openTable({
    body: { ...body, portraits, wait_for_host: isShared },
    lang: language(),
  });
  tokens.set(id, token);
  if (body.companions?.length) passedRound.add(id);
  if (!isShared) bookmark(id, 0);
  return id;
}

export async function takeSeat(id: string, name: string): Promise<void> {
  const body = { name, portrait: pickedPortrait() };
  tokens.set(id, (await backend.takeSeat({ table_id: id, body })).token);
  bookmark(id, 0);
}

export async function joinAsGuest(id: string, body: NewGuest): Promise<string> {
  const { token } = await backend.joinAsGuest({ table_id: id, body });
  tokens.set(id, token);
  return token;
}

/** Finds the token that this device has as a watcher who joined in, if any. */
export async function guestsToken(id: string): Promise<string | null> {
  const found = isOnDevice(id) ? [] : await backend.findOwnGuest({ table_id: id });
  for (const { token } of found) tokens.set(id, token);
  return found[0]?.token ?? null;
}

/** `token` is the one that a private link of version 0.1 brought. */
export async function moveSeatHere(id: string, token: string): Promise<void> {
  tokens.set(id, (await backend.moveSeat({ table_id: id, token })).token);
}

export interface Joined {
  table: TableState;
  token: string | null;
  /** Those who pass this device round. `table` is then a watcher's, and there is no `token`. */
  people: Seated[];
  /** Why this device's player is no longer at the table. */
  parting?: OwnSeats["parting"];
}

/** Notes the player's token there, and gives those who pass the device round. */
async function findSeats(id: string): Promise<Pick<Joined, "people" | "parting">> {
  const { seats, is_passed_round, parting } = await backend.findOwnSeats({ table_id: id });
  if (seats[0]) tokens.set(id, seats[0].token);
  if (is_passed_round && seats[0]) passedRound.add(id);
  return { people: is_passed_round ? seats : [], parting };
}

export async function joinTable(id: string): Promise<Joined> {
  const own = tokens.has(id) && !passedRound.has(id) ? { people: [] } : await findSeats(id);
  const token = own.people.length ? null : (tokens.get(id) ?? (await guestsToken(id)));
  const at = bookmarks.value[id];
  try {
    return { table: await backend.readTable({ table_id: id, at, token }), token, ...own };
  } catch (error) {
    // The seat has moved, or the server has gone back to a backup.
    const status = error instanceof Refusal ? error.status : 0;
    if (reasonOf(error).code === "table.not_your_seat" && dropToken(id)) return joinTable(id);
    if (status !== 409 || at === undefined) throw error;
    bookmark(id, null);
    return joinTable(id);
  }
}

/**
 * Opens a rematch. Several people all get the same one. Alone, it is a new table each time, with
 * the opponents that Barbu now chooses, unless the reader picks their own.
 */
export async function openRematch(table: TableState, hasCompany: boolean): Promise<string> {
  const { id: table_id, players, seat } = table;
  if (hasCompany) {
    const { id } = await backend.askForRematch({ table_id, token: tokens.get(table_id) });
    bookmark(id, 0);
    return id;
  }
  const { rules }: GameRecord = JSON.parse(await (await backend.readRecord({ table_id })).text());
  const chosen = pickedBots().length ? [] : await opponents(players.length - 1);
  const seats = players.map(({ bot }) => (bot ? (chosen.shift() ?? bot) : "me"));
  return openTable({ rules, name: players[seat ?? 0]?.name ?? "", seats });
}
