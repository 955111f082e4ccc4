import { SavedStore } from "../store";
import { Refusal, request } from "./http";
import type { SavedGame, TableState, WaitingState } from "./types";

const tokens = new Map<string, string>();

/** Where a table is taken up instead of at its latest move: the cut, or a result not yet read. */
export function bookmark(id: string, seq: number | null): void {
  const { [id]: _, ...others } = bookmarks.value;
  bookmarks.set(seq === null ? others : { ...others, [id]: seq });
}
const bookmarks = new SavedStore<Record<string, number>>("barbu.bookmarks", {});

/** Asking also makes sure of the cookie that lists this device's games. */
export async function savedGames(): Promise<SavedGame[]> {
  const games = await request<SavedGame[]>("/device/tables");
  for (const game of games) tokens.set(game.id, game.token);
  return games;
}

export const forgetGame = (id: string) => request(`/device/tables/${id}`, { method: "DELETE" });

export const dropToken = (id: string) => tokens.delete(id);

export async function openTable(
  rules: unknown,
  name: string,
  seats: string[],
  options: { guided?: boolean } = {},
): Promise<string> {
  await savedGames();
  const isShared = seats.includes("open");
  const opened = await request<{ id: string; token: string }>("/tables", {
    body: { rules, name, seats, wait_for_host: isShared, ...options },
  });
  tokens.set(opened.id, opened.token);
  if (!isShared) bookmark(opened.id, 0);
  return opened.id;
}

export async function takeSeat(id: string, name: string): Promise<void> {
  const { token } = await request<{ token: string }>(`/tables/${id}/seats`, { body: { name } });
  tokens.set(id, token);
  bookmark(id, 0);
}

/** `old` is the token that a private link brought. */
export async function moveSeatHere(id: string, old: string): Promise<void> {
  await savedGames();
  const options = { method: "POST", token: old };
  tokens.set(
    id,
    (await request<{ token: string }>(`/tables/${id}/seats/mine/move`, options)).token,
  );
}

export interface Joined<State = TableState | WaitingState> {
  table: State;
  token: string | null;
}

export async function joinTable(id: string): Promise<Joined> {
  if (!tokens.has(id)) await savedGames();
  const token = tokens.get(id) ?? null;
  const seq = bookmarks.value[id];
  const query = seq === undefined ? "" : `?at=${seq}`;
  try {
    return { table: await request(`/tables/${id}${query}`, { token }), token };
  } catch (error) {
    // The seat has moved, or the server has gone back to a backup.
    const status = error instanceof Refusal ? error.status : 0;
    if (status === 403 && token && dropToken(id)) return joinTable(id);
    if (status !== 409 || seq === undefined) throw error;
    bookmark(id, null);
    return joinTable(id);
  }
}

/** Friends all get the same rematch. Alone, it is a new table each time. */
export async function openRematch(table: TableState, isShared: boolean): Promise<string> {
  if (isShared) {
    const options = { method: "POST", token: tokens.get(table.id) };
    const { id } = await request<{ id: string }>(`/tables/${table.id}/rematch`, options);
    bookmark(id, 0);
    return id;
  }
  const { rules } = await request<{ rules: unknown }>(`/tables/${table.id}/record`);
  const seats = table.players.map((player) => player.bot ?? "me");
  return openTable(rules, table.players[table.seat ?? 0]?.name ?? "", seats);
}
