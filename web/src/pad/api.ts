import { request } from "../api/http";
import { savedGames } from "../api/tables";
import type { PadState, SavedPad } from "./types";

export const savedPads = () => request<SavedPad[]>("/device/pads");

export const forgetPad = (id: string) => request(`/device/pads/${id}`, { method: "DELETE" });

export async function openPad(rules: unknown, players: string[]): Promise<string> {
  await savedGames(); // for the cookie
  return (await request<{ id: string }>("/pads", { body: { rules, players } })).id;
}

/** `given` is the token that a link brought. */
export async function takePen(id: string, given: string): Promise<void> {
  await savedGames();
  await request(`/pads/${id}/pens`, { method: "POST", token: given });
}

export async function joinPad(id: string): Promise<{ pad: PadState; token: string | null }> {
  const [pad, own] = await Promise.all([request<PadState>(`/pads/${id}`), savedPads()]);
  return { pad, token: own.find((each) => each.id === id)?.token ?? null };
}
