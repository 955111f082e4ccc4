// Where seats and cards go. Pure arithmetic, tested without a browser.
import type { TableState } from "../api/types";

type Seating = Pick<TableState, "seat" | "direction"> & { players: unknown[] };

/** Every seat, going clockwise on the screen from the reader's at the bottom. */
export function seatsClockwise({ seat, direction, players }: Seating): number[] {
  const step = direction === "clockwise" ? 1 : players.length - 1;
  return players.map((_, place) => ((seat ?? 0) + place * step) % players.length);
}

/** From the middle of the table towards a seat, as a unit vector with y pointing down. */
export function towards(table: Seating, seat: number): { x: number; y: number } {
  const angle = (2 * Math.PI * seatsClockwise(table).indexOf(seat)) / table.players.length;
  return { x: -Math.sin(angle), y: Math.cos(angle) };
}

/** The least of a card's width that a thumb can hit. */
const THUMB = 40;
/** How much of the upper row shows above the lower one, in card widths. */
const ROW_DROP = 0.74;

export interface HandShape {
  /** From the top of the first row to the top of the last, with the hand as it was dealt. */
  drop: number;
  spots: { x: number; y: number }[];
}

/** One row where each card keeps a thumb's width, or else two. The height holds all deal long. */
export function handShape(count: number, dealt: number, width: number, card: number): HandShape {
  const rowsFor = (cards: number) => (card + (cards - 1) * THUMB <= width ? 1 : 2);
  const drop = (rowsFor(dealt) - 1) * Math.max(card * ROW_DROP, THUMB + 4);
  const upper = rowsFor(count) === 1 ? 0 : Math.ceil(count / 2);
  const widest = Math.max(card * 0.78, THUMB + 4);
  const gap = Math.min(widest, (width - card) / Math.max((upper || count) - 1, 1));
  const row = (cards: number, y: number) => {
    const left = (width - card - gap * (cards - 1)) / 2;
    return Array.from({ length: cards }, (_, place) => ({ x: left + place * gap, y }));
  };
  return { drop, spots: [...row(upper, 0), ...row(count - upper, drop)] };
}
