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

/** This device's token, or null if it only follows the pad. */
export const penFor = async (id: string): Promise<string | null> =>
  (await savedPads()).find((each) => each.id === id)?.token ?? null;

export async function joinPad(id: string): Promise<{ pad: PadState; token: string | null }> {
  const [pad, token] = await Promise.all([request<PadState>(`/pads/${id}`), penFor(id)]);
  return { pad, token };
}
