import { backend, type StartedTable } from "../../../backend";
import { isCard, parseMove } from "../../../shared/cards/notation";
import { form, t } from "../../../shared/i18n";
import { nameOf } from "../../scores/words";
import type { Question } from "./question";
import type { Room } from "./room";

/** Names a move in one word or sign. */
export function moveName(move: string): string {
  const { kind, value } = parseMove(move);
  if (kind === "card") return form("card", value);
  if (kind === "rank") return form("letter", value);
  if (kind === "trumps") return form("symbol", value);
  return t(`take_back.moves.${kind === "pass" || kind === "double" ? kind : "contract"}`);
}

/** Everybody is told of a request, since play stops for it. */
export function takeBackQuestion(table: StartedTable, room: Room): Question | null {
  const asked = room.state.value?.take_back;
  if (!asked) return null;
  const isOurs = asked.seat === table.seat;
  const isAwaited = table.seat !== null && asked.awaited.includes(table.seat);
  const answer = (label: string, agree: boolean) => ({
    label,
    send: () => room.ask(backend.answerTakeBack, { body: { seq: asked.seq, agree } }),
  });
  const what = isCard(asked.move) ? "card" : "move";
  const params = { name: nameOf(table, asked.seat), move: moveName(asked.move) };
  const text = t(`take_back.${isOurs ? "you_ask" : "asks"}.${what}`, params);
  const deadline = room.takeBackDeadline;
  if (isAwaited) {
    return {
      text,
      note: (count) => t("take_back.silence", { count }),
      deadline,
      answers: [answer(t("friends.agree"), true), answer(t("friends.refuse"), false)],
    };
  }
  const names = asked.awaited.map((seat) => nameOf(table, seat));
  return {
    text,
    note: (count) => t("take_back.awaiting", { names, count }),
    deadline,
    answers: isOurs ? [answer(t("app.cancel"), false)] : [],
  };
}
