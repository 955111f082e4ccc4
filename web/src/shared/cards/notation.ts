export const RANKS = "23456789TJQKA";
/** The suits in a list that is no hand. A hand has the reader's own order, from order.ts. */
export const SUITS_SHOWN = "SHCD";

export const CARD_ASPECT = 1.42;

export const KING_OF_HEARTS = "KH";

export const rankOf = (card: string): string => card.charAt(0);
export const suitOf = (card: string): string => card.charAt(1);
export const isCard = (move: string): boolean => move.length === 2;
export const isCourt = (card: string): boolean => "JQK".includes(rankOf(card));

/** `contract:salad` is the kind `contract` with the value `salad`. */
export function parseMove(move: string): { kind: string; value: string } {
  const [kind = "", value = ""] = isCard(move) ? ["card", move] : move.split(":");
  return { kind, value };
}

export const doubledSeats = (move: string): number[] =>
  move === "pass" ? [] : parseMove(move).value.split(",").map(Number);

/** Gives the ranks from low to high. The ace comes first where a layout's rows have it first. */
export const rankOrder = (rows: { ranks: string }[] = []): string =>
  rows.some(({ ranks }) => /^A./.test(ranks)) ? `A${RANKS.slice(0, -1)}` : RANKS;

export function sortCards(cards: string[], suits: string, ranks: string): string[] {
  const place = (card: string) =>
    suits.indexOf(suitOf(card)) * RANKS.length + ranks.indexOf(rankOf(card));
  return [...cards].sort((a, b) => place(a) - place(b));
}

/** A cut is told by ranks alone. This gives them suits, so that no card shows twice. */
export function cutCards(ranks: string[]): string[] {
  return ranks.map((rank, place) => {
    const earlier = ranks.slice(0, place).filter((each) => each === rank).length;
    return rank + SUITS_SHOWN.charAt((ranks.indexOf(rank) + earlier) % SUITS_SHOWN.length);
  });
}
