import { backend, reasonOf, type StartedTable } from "../../../backend";
import { isCard } from "../../../shared/cards/notation";
import type { Room } from "../room/room";

export const hasOnlyCard = ({ legal_moves: moves }: StartedTable): boolean =>
  moves.length === 1 && moves.every(isCard);

/** Where the device is passed round: all can see that whoever needs it has one card for the trick. */
export const isAtLastCard = ({ passes_to: seat, deal }: StartedTable): boolean =>
  seat !== null && deal.phase === "tricks" && deal.cards_left[seat] === 1;

export async function playLastCard(room: Room, seat: number | null, seq: number) {
  const as = { table_id: room.id, token: room.people.find((each) => each.seat === seat)?.token };
  try {
    const [move = ""] = (await backend.readTable({ ...as, at: seq })).legal_moves;
    await backend.makeMove({ ...as, body: { seq, move } });
  } catch (error) {
    throw reasonOf(error);
  }
}
