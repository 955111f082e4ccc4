// A question that the others are waiting on is shown in place of the prompt.
import { backend, type StartedTable } from "../../../backend";
import { t } from "../../../shared/i18n";
import { nameOf } from "../../scores/words";
import { seatQuestion } from "./guests/guests";
import type { Room } from "./room";
import { takeBackQuestion } from "./takeBack";

export interface Question {
  text: string;
  /** Gives a second line, from the seconds until `deadline`, which is by `performance.now`. */
  note?(seconds: number): string;
  deadline?: number;
  answers: { label: string; send(): Promise<void> }[];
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
