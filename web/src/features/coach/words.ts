import type { Principle, RulesPage } from "../../backend";
import { doubledSeats, parseMove } from "../../shared/cards/notation";
import { type Code, t } from "../../shared/i18n";
import { contractOf } from "../rules/words";

export interface Naming {
  players: { name: string }[];
  page: RulesPage;
  isDoubling?: boolean;
}

export function moveName(move: string, { players, page, isDoubling }: Naming): string {
  const { kind, value } = parseMove(move);
  if (kind === "contract") return t("named.contract", { name: contractOf(page, value)?.name });
  if (kind === "pass") return t(isDoubling ? "named.no_double" : "named.pass");
  if (kind !== "double") return t(`named.${kind}` as Code, { value });
  return t("named.double", { names: doubledSeats(move).map((seat) => players[seat]?.name) });
}

export const principleName = (id: Principle): string => t(`principle.${id}.name`);

/** Rounds an estimate to the digits that sampling can stand behind. */
export const rounded = (points: number): number =>
  Math.abs(points) < 10 ? Math.round(points * 10) / 10 : Math.round(points);

export const amount = (points: number): string => t("points.plain", { points: rounded(points) });
/** A move that is proved worse never reads as costing nothing. */
export const costAmount = (cost: number): string =>
  rounded(cost) ? amount(cost) : `<\u00a0${amount(0.1)}`;
export const signedAmount = (points: number): string =>
  t("points.signed", { points: rounded(points) });
