import { SUIT_ORDERS, settings } from "../settings";
import { sortCards } from "./notation";

export const suitOrder = () =>
  SUIT_ORDERS.find((order) => order === settings.value.suitOrder) ?? SUIT_ORDERS[0];

/** Sorts cards as the reader likes to hold them. `ranks` go from low to high. */
export const sortForDisplay = (cards: string[], ranks: string): string[] =>
  sortCards(cards, suitOrder(), settings.value.ranksFall ? [...ranks].reverse().join("") : ranks);
