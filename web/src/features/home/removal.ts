import { backend, isOnDevice, reasonOf } from "../../backend";
import { eraseGame } from "../../shared/finished-games";
import { takeSeat } from "../../shared/seats";
import { isOver, type Listed } from "./listed";

type Restore = () => Promise<unknown>;

/** Whether other people would go on without this player, as the server decides it. */
export const givesUpSeat = (game: Listed): boolean =>
  game.seat !== undefined &&
  !isOver(game) &&
  !game.is_passed_round &&
  (game.people.length > 1 || Boolean(game.is_waiting));

/** Removes a game, and gives the function that brings it back, if anything can. */
export function removeGame(game: Listed): Promise<Restore | undefined> {
  const { id, seat } = game;
  if (isOnDevice(id)) return eraseGame(id);
  return seat === undefined ? removePad(game) : removeTable(game, seat);
}

async function removeTable({ id, is_waiting, players }: Listed, seat: number): Promise<Restore> {
  await backend.forgetTable({ table_id: id });
  return () =>
    backend.restoreTable({ table_id: id, seat }).catch((error) => {
      if (!is_waiting || reasonOf(error).code !== "home.seat_gone") throw error;
      return takeSeat(id, players[seat] ?? "");
    });
}

async function removePad({ id, origin, played_at, is_damaged }: Listed) {
  const pad = { pad_id: id };
  // The server deletes a copy of another device's pad, so it is read first, to be sent again.
  const copy = origin && !is_damaged ? await backend.copyPad(pad).catch(unlessGone) : undefined;
  await backend.forgetPad(pad);
  if (!origin) return () => backend.restorePad(pad);
  return copy && (() => backend.addFinishedPad({ origin, body: { ...copy, played_at } }));
}

function unlessGone(error: unknown): undefined {
  if (!["pad.unknown", "storage.damaged_game"].includes(reasonOf(error).code)) throw error;
}
