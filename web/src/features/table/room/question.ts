// A question that the others are waiting on is shown in place of the prompt.

import { backend, type StartedTable } from "../../../backend";
import { isCard } from "../../../shared/cards/notation";
import { t } from "../../../shared/i18n";
import { nameOf } from "../../scores/words";
import { shortMove } from "../words";
import { seatQuestion } from "./guests/guests";
import type { Room } from "./room";

export interface Question {
  text: string;
  /** Gives a second line, from the seconds until `deadline`, which is by `performance.now`. */
  note?(seconds: number): string;
  deadline?: number;
  answers: { label: string; send(): Promise<unknown> }[];
}

export function questionFor(table: StartedTable, room: Room): Question | null {
  const { seat, turn } = table;
  const roomState = room.state.value;
  const takeBack = takeBackQuestion(table, room);
  if (!roomState || seat === null) return takeBack;
  if (roomState.players[seat]?.is_held) {
    return {
      text: t("friends.bot_has_yours"),
      answers: [{ label: t("friends.take_seat_back"), send: () => room.ask(backend.comeBack) }],
    };
  }
  if (takeBack) return takeBack;
  const request = seatQuestion(room);
  if (request) return request;
  if (turn === null || !room.gone.value.includes(turn)) return null;
  return {
    text: t(roomState.is_slow ? "slow.is_late" : "friends.is_gone", { name: nameOf(table, turn) }),
    answers: [
      {
        label: t("friends.let_bot_play"),
        send: () => room.ask(backend.letABotHold, { seat: turn }),
      },
    ],
  };
}

/** Everybody is told of a request, since play stops for it. */
function takeBackQuestion(table: StartedTable, room: Room): Question | null {
  const asked = room.state.value?.take_back;
  if (!asked) return null;
  const isOurs = asked.seat === table.seat;
  const isAwaited = table.seat !== null && asked.awaited.includes(table.seat);
  const answer = (label: string, agree: boolean) => ({
    label,
    send: () => room.ask(backend.answerTakeBack, { body: { seq: asked.seq, agree } }),
  });
  const what = isCard(asked.move) ? "card" : "move";
  const params = { name: nameOf(table, asked.seat), move: shortMove(asked.move) };
  const text = t(`take_back.${isOurs ? "you_ask" : "asks"}.${what}`, params);
  const names = asked.awaited.map((seat) => nameOf(table, seat));
  const replies = [answer(t("friends.agree"), true), answer(t("friends.refuse"), false)];
  return {
    text,
    note: (count) => t(isAwaited ? "take_back.silence" : "take_back.awaiting", { names, count }),
    deadline: room.takeBackDeadline,
    answers: isAwaited ? replies : isOurs ? [answer(t("app.cancel"), false)] : [],
  };
}
