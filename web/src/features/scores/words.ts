import type { Taken } from "../../backend";
import { t } from "../../shared/i18n";
import { takenKey } from "../rules/words";
import type { Scores } from "./standings";

export const nameOf = (table: Pick<Scores, "players">, seat: number): string =>
  table.players[seat]?.name ?? "";

export const takenInWords = (taken: Taken): string =>
  t(`taken.${taken.kind}`, { key: takenKey(taken), count: taken.count });

/** Gives the class `good` or `bad`, as these points are for the player who scores them. */
export function tone(table: Pick<Scores, "winner">, points: number): string {
  if (points === 0) return "";
  return points > 0 === (table.winner === "highest") ? "good" : "bad";
}
