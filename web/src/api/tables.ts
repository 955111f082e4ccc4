import { SavedStore } from "../store";
import { request } from "./http";
import type { SavedGame, TableState } from "./types";

const tokens = new Map<string, string>();

/** Where a table is taken up instead of at its latest move: the cut, or a result not yet read. */
export function bookmark(id: string, seq: number | null): void {
  const { [id]: _, ...others } = bookmarks.value;
  bookmarks.set(seq === null ? others : { ...others, [id]: seq });
}
const bookmarks = new SavedStore<Record<string, number>>("barbu.bookmarks", {});

export async function savedGames(): Promise<SavedGame[]> {
  const games = await request<SavedGame[]>("/device/tables");
  for (const game of games) tokens.set(game.id, game.token);
  return games;
}

export const forgetGame = (id: string) => request(`/device/tables/${id}`, { method: "DELETE" });

export async function openTable(rules: unknown, name: string, seats: string[]): Promise<string> {
  await savedGames(); // makes sure of the cookie that will list this game
  const opened = await request<{ id: string; token: string }>("/tables", {
    body: { rules, name, seats },
  });
  tokens.set(opened.id, opened.token);
  bookmark(opened.id, 0);
  return opened.id;
}

export interface Joined {
  table: TableState;
  token: string | null;
}

export async function joinTable(id: string): Promise<Joined> {
  if (!tokens.has(id)) await savedGames();
  const token = tokens.get(id) ?? null;
  const seq = bookmarks.value[id];
  const query = seq === undefined ? "" : `?at=${seq}`;
  return { table: await request<TableState>(`/tables/${id}${query}`, { token }), token };
}

export async function openRematch(table: TableState): Promise<string> {
  const { rules } = await request<{ rules: unknown }>(`/tables/${table.id}/record`);
  const seats = table.players.map((player) => player.bot ?? "me");
  return openTable(rules, table.players[table.seat ?? 0]?.name ?? "", seats);
}
