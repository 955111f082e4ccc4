import type { StartedTable } from "../../../backend";
import { CARD_ASPECT, suitOf } from "../../../shared/cards/notation";

type Seating = Pick<StartedTable, "seat" | "direction"> & { players: unknown[]; nearest?: number };

/** Lists every seat, going clockwise on the screen from the reader's at the bottom. */
export function seatsClockwise({ seat, nearest, direction, players }: Seating): number[] {
  const step = direction === "clockwise" ? 1 : players.length - 1;
  return players.map((_, place) => ((seat ?? nearest ?? 0) + place * step) % players.length);
}

/** Sorts the other seats by the table's three edges, each list going clockwise. */
export function seatsByEdge(table: Seating): Record<"left" | "far" | "right", number[]> {
  const others = seatsClockwise(table).slice(1);
  const side = Math.round(others.length / 4);
  const farEnd = others.length - side;
  return {
    left: others.slice(0, side),
    far: others.slice(side, farEnd),
    right: others.slice(farEnd),
  };
}

export interface Point {
  x: number;
  y: number;
}

/** More cards than this lie in two rows, since in a ring they would hide one another. */
export const LARGEST_RING = 4;

/** Places a seat's card in a trick: `x` in cards from the middle, `y` from -1 (far) to 1. */
export function trickSpot(table: Seating, seat: number): Point {
  const count = table.players.length;
  const place = seatsClockwise(table).indexOf(seat);
  if (count <= LARGEST_RING) {
    const angle = (2 * Math.PI * place) / count;
    return { x: -Math.sin(angle), y: Math.cos(angle) };
  }
  const side = Math.round((count - 1) / 4);
  if (place <= side) return { x: -place, y: 1 };
  if (place >= count - side) return { x: count - place, y: 1 };
  return { x: place - count / 2, y: -1 };
}

export interface Size {
  width: number;
  height: number;
}

/** Finds the columns that make `count` buttons largest, if each is `aspect` times as wide as high. */
export function columnsFor(count: number, { width, height }: Size, aspect: number): number {
  const scale = (columns: number) =>
    Math.min(width / columns / aspect, height / Math.ceil(count / columns));
  const all = Array.from({ length: count }, (_, place) => place + 1);
  return all.reduce((best, columns) => (scale(columns) > scale(best) ? columns : best), 1);
}

type Box = Point & Size;

/** In pixels: the narrowest card whose corner can be read when the next one covers the rest. */
const NARROWEST_COVERED = 42;
/** These are in card widths: the least that shows of a card on the mat, a gap, and the border. */
const MAT = { shown: 0.48, gap: 0.08, border: 0.24 };

/**
 * Fits the mat's four rows into `room`, with the largest cards that it can hold. They overlap if
 * the room is narrow, and `across` rows lie side by side if it is low. The rest is in pixels.
 */
export function matShape(columns: number, { width, height }: Size) {
  const shape = (across: number, shown: number) => {
    const down = 4 / across;
    const margins = 2 * MAT.border + 3 * MAT.gap * (across - 1);
    const cardWidth = Math.min(
      width / (across * (1 + shown * (columns - 1)) + margins),
      height / (down * CARD_ASPECT + (down - 1) * MAT.gap + 2 * MAT.border),
    );
    const spare = (width - margins * cardWidth) / across - cardWidth;
    const step = Math.min(spare / Math.max(columns - 1, 1), cardWidth * (1 + MAT.gap));
    return { cardWidth, step, across, gap: cardWidth * MAT.gap, border: cardWidth * MAT.border };
  };
  const covered = shape(1, MAT.shown);
  if (covered.cardWidth >= NARROWEST_COVERED) return covered;
  const [tall, wide] = [shape(1, 1 + MAT.gap), shape(2, 1 + MAT.gap)];
  return wide.cardWidth > tall.cardWidth ? wide : tall;
}

/** In pixels: what a thumb can hit, the widest card, the least height for two rows, a margin. */
const THUMB = 38;
const WIDEST_CARD = 112;
const TWO_ROWS = 120;
const MARGIN = 6;
/** A hand this large, as two players have, may lie in rows as low as this. */
const HUGE_HAND = 19;
const LOW_ROW = 36;
/** These are in card widths: how much of a covered card must show, and the most that does. */
const SHOWN_ACROSS = 0.38;
const SHOWN_DOWN = 0.78;
const WIDEST_STEP = 0.7;
const SPREAD_STEP = 1.12;
/** A row may have this many cards more than half the hand, so that suits stay whole. */
const UNEVEN = 2;

/** A phone held upright has room for this many cards, and seats, in one row. */
const SHORT_HAND = 8;
export const MOST_SEATS_IN_A_ROW = 5;

export const handLength = (dealt: number): "short" | "long" | "huge" =>
  dealt >= HUGE_HAND ? "huge" : dealt > SHORT_HAND ? "long" : "short";

/** Finds the card that begins the lower row: a suit's first, unless the rows would be too uneven. */
export function rowBreak(cards: string[]): string | undefined {
  const half = Math.ceil(cards.length / 2);
  const longerRow = (place: number) => Math.max(place, cards.length - place);
  const [best = half] = cards
    .flatMap((card, place) => (suitOf(card) === suitOf(cards[place - 1] ?? card) ? [] : place))
    .filter((place) => longerRow(place) <= half + UNEVEN)
    .sort((a, b) => longerRow(a) - longerRow(b));
  return cards[best];
}

/** Whether two cards are of different suits of one colour. */
const areAlike = (a = "", b = ""): boolean =>
  ["SC", "CS", "HD", "DH"].includes(suitOf(a) + suitOf(b));

interface HandShape {
  cardWidth: number;
  /** The part of each card that shows, row by row. */
  spots: (Box & { card: string })[];
}

/**
 * Lays a hand out in one row if each card keeps a thumb's width, or else in two. A huge hand may
 * have a row for each suit. Cards keep their order, and their size all through the deal.
 * `upper` is how many of them belong in the upper row.
 */
export function handShape(
  cards: string[],
  dealt: number,
  upper: number,
  room: Size,
  isSpread = false,
): HandShape {
  const { width, height } = room;
  const widthFor = (perRow: number, rows: number) =>
    Math.min(width / (1 + SHOWN_ACROSS * (perRow - 1)), height / rows / SHOWN_DOWN, WIDEST_CARD);
  const fits = (count: number, card: number) => card + THUMB * (count - 1) <= width;
  const isHuge = dealt >= HUGE_HAND;
  const isLow = height < (isHuge ? 2 * LOW_ROW : TWO_ROWS);
  const isOneRow = isLow || fits(dealt, Math.min(widthFor(dealt, 1), 1.5 * THUMB));
  const half = Math.ceil(dealt / 2);
  const isBySuit = isHuge && height >= 4 * LOW_ROW && !fits(half, 1.5 * THUMB);
  // On a narrow phone the cards shrink a little, so that a row of one over half keeps a thumb's room.
  const roomy = Math.max(width - (THUMB + 2) * half, 1.9 * THUMB);
  const cardWidth = isOneRow
    ? widthFor(dealt, 1)
    : isBySuit
      ? widthFor(half, 4)
      : Math.min(widthFor(half + UNEVEN, 2), roomy);
  const suits = [...new Set(cards.map(suitOf))];
  const parts = isBySuit
    ? suits.map((suit) => cards.filter((card) => suitOf(card) === suit))
    : [cards.slice(0, upper), cards.slice(upper)];
  // Once few enough are left, the rows join end to end.
  const joined = fits(cards.length, cardWidth) ? [cards] : parts;
  const rows = isOneRow ? [cards] : joined.filter((row) => row.length);

  const longest = Math.max(...rows.map((row) => row.length), 2);
  const step = Math.min(
    Math.max(cardWidth * (isSpread ? SPREAD_STEP : WIDEST_STEP), THUMB),
    (width - cardWidth) / (longest - 1),
  );
  const drop = cardWidth * SHOWN_DOWN;
  const lastTop = Math.max(height - cardWidth * CARD_ASPECT - MARGIN, drop * (rows.length - 1));
  const spots = rows.flatMap((row, level) => {
    const spare = width - cardWidth - step * (row.length - 1);
    // With a suit missing, two of one colour may meet. They then stand a little apart.
    const meets = (place: number) => areAlike(row[place - 1], row[place]);
    const meetings = (count: number) => row.slice(0, count).filter((_, n) => meets(n)).length;
    const apart = Math.min(
      spare / (meetings(row.length) || 1),
      Math.max(cardWidth * 1.1 - step, 0),
    );
    const left = (spare - apart * meetings(row.length)) / 2;
    const above = rows.length - 1 - level;
    return row.map((card, place) => ({
      card,
      x: left + place * step + apart * meetings(place + 1),
      y: lastTop - above * drop,
      width: place < row.length - 1 ? step + (meets(place + 1) ? apart : 0) : cardWidth,
      height: above ? drop : height - lastTop,
    }));
  });
  return { cardWidth, spots };
}
