// The others have no names here. They are numbered in the order of play, from the reader on.
import { t } from "../../shared/i18n";

export const seatsFrom = (own: number, count: number): number[] =>
  Array.from({ length: count }, (_, step) => (own + step) % count);

export const numberOf = (own: number, seat: number, count: number): number =>
  ((seat - own + count) % count) + 1;

export const seatName = (own: number, seat: number, count: number): string =>
  seat === own ? t("drill.own_seat") : t("drill.player", { number: numberOf(own, seat, count) });
