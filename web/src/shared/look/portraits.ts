import type { Player } from "../../backend";
import { settings } from "../settings";

export type Portrait = NonNullable<Player["portrait"]>;

export const FACE_CENTRES: Record<Portrait, [x: number, y: number]> = {
  QH: [77, 38],
  QS: [86, 38],
  QD: [82, 37],
  QC: [86, 40],
  KS: [85, 36],
  KD: [92, 36],
  KC: [88, 36],
  JH: [82, 35],
  JS: [84, 35],
  JD: [86, 34],
  JC: [85, 36],
};
export const PORTRAITS = Object.keys(FACE_CENTRES) as Portrait[];

/** Gives the portrait of one of the people who play on this device. Its owner is the first. */
export const pickedPortrait = (place = 0): Portrait | null =>
  PORTRAITS.find((each) => each === settings.value.portraits[place]) ?? null;

export function pickPortrait(place: number, portrait: Portrait | null): void {
  const length = Math.max(place + 1, settings.value.portraits.length);
  const portraits = Array.from({ length }, (_, n) => (n === place ? portrait : pickedPortrait(n)));
  settings.patch({ portraits });
}
