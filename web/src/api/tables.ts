import { request } from "./http";
import type { SavedGame, TableState } from "./types";

const tokens = new Map<string, string>();
/** Tables opened on this page and not yet shown: they are played from the cut. */
const justOpened = new Set<string>();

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
  justOpened.add(opened.id);
  return opened.id;
}

export interface Joined {
  table: TableState;
  token: string | null;
}

export async function joinTable(id: string): Promise<Joined> {
  if (!tokens.has(id)) await savedGames();
  const token = tokens.get(id) ?? null;
  const query = justOpened.delete(id) ? "?at=0" : "";
  return { table: await request<TableState>(`/tables/${id}${query}`, { token }), token };
}

export async function openRematch(table: TableState): Promise<string> {
  const { rules } = await request<{ rules: unknown }>(`/tables/${table.id}/record`);
  const seats = table.players.map((player) => player.bot ?? "me");
  return openTable(rules, table.players[table.seat ?? 0]?.name ?? "", seats);
}
