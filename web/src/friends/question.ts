// What the company needs of the reader just now. It takes the place of the prompt.
import type { Company, TableState } from "../api/types";
import { isCard } from "../cards/notation";
import { t } from "../i18n";
import { nameOf } from "../table/words";

export interface Question {
  text: string;
  answers: { label: string; request: [method: string, path: string, body?: unknown] }[];
}

export function questionFor(
  table: TableState,
  company: Company | null,
  gone: number[],
): Question | null {
  const { seat, turn } = table;
  if (!company || seat === null) return null;
  if (company.players[seat]?.is_held) {
    return {
      text: t("friends.bot_has_yours"),
      answers: [{ label: t("friends.take_seat_back"), request: ["POST", "/seats/mine/return"] }],
    };
  }
  const asked = company.take_back;
  const answer = (label: string, agree: boolean): Question["answers"][0] => ({
    label,
    request: ["POST", "/take-back/answer", { seq: asked?.seq, agree }],
  });
  if (asked?.awaited.includes(seat)) {
    const params = { name: nameOf(table, asked.seat), card: asked.move };
    return {
      text: t(isCard(asked.move) ? "friends.asks_card_back" : "friends.asks_move_back", params),
      answers: [answer(t("friends.agree"), true), answer(t("friends.refuse"), false)],
    };
  }
  if (asked?.seat === seat) {
    return {
      text: t("friends.awaiting", { names: asked.awaited.map((other) => nameOf(table, other)) }),
      answers: [answer(t("app.cancel"), false)],
    };
  }
  if (turn === null || !gone.includes(turn)) return null;
  return {
    text: t("friends.is_gone", { name: nameOf(table, turn) }),
    answers: [{ label: t("friends.let_bot_play"), request: ["PUT", `/seats/${turn}/stand-in`] }],
  };
}
