// Where seats and cards go. Pure arithmetic, tested without a browser.
import type { StartedTable } from "../backend";
import { suitOf } from "../cards/notation";

type Seating = Pick<StartedTable, "seat" | "direction"> & { players: unknown[]; nearest?: number };

/** Every seat, going clockwise on the screen from the reader's at the bottom. */
export function seatsClockwise({ seat, nearest, direction, players }: Seating): number[] {
  const step = direction === "clockwise" ? 1 : players.length - 1;
  return players.map((_, place) => ((seat ?? nearest ?? 0) + place * step) % players.length);
}

/** From the middle of the table towards a seat, as a unit vector with y pointing down. */
export function towards(table: Seating, seat: number): { x: number; y: number } {
  const angle = (2 * Math.PI * seatsClockwise(table).indexOf(seat)) / table.players.length;
  return { x: -Math.sin(angle), y: Math.cos(angle) };
}

/** The least of a card's width that a thumb can hit. */
const THUMB = 40;
/** How much of the upper row shows above the lower one, in card widths. */
const ROW_DROP = 0.82;

export interface HandShape {
  /** From the top of the first row to the top of the last, with the hand as it was dealt. */
  drop: number;
  spots: { x: number; y: number }[];
}

/** One row where each card keeps a thumb's width, or else two. The height holds all deal long. */
export function handShape(cards: string[], dealt: number, width: number, card: number): HandShape {
  const perRow = Math.floor((width - card) / THUMB) + 1;
  const drop = dealt > perRow ? Math.max(card * ROW_DROP, THUMB + 4) : 0;
  const upper = cards.length > perRow ? upperRowLength(cards, perRow) : 0;
  const lower = cards.length - upper;
  const widest = Math.max(card * 0.78, THUMB + 4);
  const gap = Math.min(widest, (width - card) / Math.max(upper - 1, lower - 1, 1));
  const row = (count: number, y: number) => {
    const left = (width - card - gap * (count - 1)) / 2;
    return Array.from({ length: count }, (_, place) => ({ x: left + place * gap, y }));
  };
  return { drop, spots: [...row(upper, 0), ...row(lower, drop)] };
}

/** Between two suits where both rows then fit, or else down the middle. */
function upperRowLength(cards: string[], perRow: number): number {
  const longer = (split: number) => Math.max(split, cards.length - split);
  const betweenSuits = [...cards.keys()]
    .filter((split) => suitOf(cards[split] ?? "") !== suitOf(cards[split - 1] ?? ""))
    .filter((split) => longer(split) <= Math.min(perRow, cards.length - 3))
    .sort((a, b) => longer(a) - longer(b));
  return betweenSuits[0] ?? Math.ceil(cards.length / 2);
}
