import { request } from "../api/http";
import { savedGames } from "../api/tables";
import { navigate } from "../router";

/** `place` is a seat, then a deal, then a move of it. */
export const reviewPath = (id: string, ...place: number[]): string =>
  ["/review", id, ...place].join("/");

export const ANSWER = "#answer";

export async function tryAgain(id: string, deal: number, index: number): Promise<void> {
  await savedGames();
  const table = await request<{ id: string }>(`/reviews/${id}/practice`, { body: { deal, index } });
  navigate(`/table/${table.id}`);
}
