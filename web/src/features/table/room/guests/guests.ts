import { backend, type GuestState, type RoomState } from "../../../../backend";
import { t } from "../../../../shared/i18n";
import { pickedPortrait } from "../../../../shared/look/portraits";
import { joinAsGuest } from "../../../../shared/seats";
import { settings } from "../../../../shared/settings";
import type { Question } from "../question";
import type { Room } from "../room";

export const ownGuest = (roomState: RoomState | null): GuestState | undefined =>
  roomState?.guests.find(({ id }) => id === roomState.guest);

/** Somebody who only asks for their own seat is known by the number of that request. */
export const guestsName = ({ name, id }: GuestState): string =>
  name || t("guests.nameless", { number: id });

export const nameAt = (roomState: RoomState, seat: number | null): string =>
  roomState.players[seat ?? -1]?.name ?? "";

/** Lists the seats of people who are not connected, which can be asked for. */
export const absentSeats = ({ players }: RoomState): number[] =>
  players.flatMap((each, seat) => (each.bot || each.is_open || each.is_connected ? [] : [seat]));

export const botsSeats = ({ players, has_bots_seats }: RoomState): number[] =>
  players.flatMap(({ bot }, seat) => (bot && has_bots_seats ? [seat] : []));

export async function giveName(room: Room): Promise<void> {
  room.adopt(await joinAsGuest(room.id, { name: settings.value.name, portrait: pickedPortrait() }));
}

export async function askForSeat(room: Room, seat: number | null): Promise<void> {
  if (!room.token) room.adopt(await joinAsGuest(room.id, {}));
  await room.ask(backend.askForSeat, { body: { seat } });
}

/** Gives the first request that the reader has to answer. */
export function seatQuestion(room: Room): Question | null {
  const roomState = room.state.value;
  const guest = roomState?.guests.find(
    ({ seat, awaited }) =>
      awaited.includes(roomState.seat ?? -1) &&
      (roomState.has_bots_seats || !roomState.players[seat ?? -1]?.bot),
  );
  if (!roomState || !guest) return null;
  return questionAbout(roomState, guest, (seat) =>
    room.ask(backend.giveSeat, { guest: guest.id, body: { seat } }),
  );
}

/** `give` answers with the seat, or with null to refuse. */
export function questionAbout(
  roomState: RoomState,
  guest: GuestState,
  give: (seat: number | null) => Promise<unknown>,
): Question {
  const answer = (label: string, seat: number | null) => ({ label, send: () => give(seat) });
  const name = nameAt(roomState, guest.seat);
  const isBots = roomState.players[guest.seat ?? -1]?.bot;
  return {
    text: isBots
      ? t("guests.asks_for_bots", { name: guest.name, bot: name })
      : t("guests.asks_for_own", { name, number: guest.id }),
    answers: [answer(t("guests.let_in"), guest.seat), answer(t("friends.refuse"), null)],
  };
}

export function requestInWords(roomState: RoomState): string | null {
  const guest = ownGuest(roomState);
  if (!guest) return null;
  if (guest.seat === null) return guest.outcome && t(`guests.outcomes.${guest.outcome}`);
  const bot = nameAt(roomState, guest.seat);
  const isBots = roomState.players[guest.seat]?.bot;
  if (isBots && !roomState.has_bots_seats) return t("guests.too_late");
  if (guest.is_promised) return t("guests.promised", { bot });
  if (!guest.awaited.length) return t("guests.nobody_to_ask", { number: guest.id });
  const names = guest.awaited.map((seat) => nameAt(roomState, seat));
  return isBots
    ? t("friends.awaiting", { names })
    : t("guests.awaiting", { names, number: guest.id });
}
