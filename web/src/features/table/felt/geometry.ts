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

const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** The radius of the label where a seat's arrows start. */
export const LABEL_RADIUS = 9;

/** Finds where a line from the box's middle towards a point leaves it, or a margin around it. */
function edgeTowards(box: Box, point: Point, margin = 0): Point {
  const { x, y } = middleOf(box);
  const [across, down] = [point.x - x, point.y - y];
  const [wide, high] = [box.width / 2 + margin, box.height / 2 + margin];
  const share = Math.min(wide / Math.abs(across), high / Math.abs(down), 1);
  return { x: x + across * share, y: y + down * share };
}

/**
 * A curve from one box's edge to another's, which bends towards the middle of `centre`.
 * All that leave a box start at one point, far enough out for a label to cover nothing in it.
 */
export function curveBetween(from: Box, to: Box, centre: Box): [Point, Point, Point] {
  const [a, b, c] = [middleOf(from), middleOf(to), middleOf(centre)];
  const bend = { x: (a.x + b.x) / 5 + c.x * 0.6, y: (a.y + b.y) / 5 + c.y * 0.6 };
  return [edgeTowards(from, c, LABEL_RADIUS - 2), bend, edgeTowards(to, bend)];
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

/** A phone held upright has room for this many cards, and seats, in one row. */
const SHORT_HAND = 8;
export const MOST_SEATS_IN_A_ROW = 5;

export const handLength = (dealt: number): "short" | "long" | "huge" =>
  dealt >= HUGE_HAND ? "huge" : dealt > SHORT_HAND ? "long" : "short";

/** Chooses the suits of the upper row so that the two rows are most even. */
export function upperSuits(cards: string[]): string {
  const longerRow = (suits: string) => {
    const upper = cards.filter((card) => suits.includes(suitOf(card))).length;
    return Math.max(upper, cards.length - upper);
  };
  // The splits that keep black and red by turns come first.
  const splits = ["SH", "S", "SHC", "SD", "SHD", "SCD", "SC"];
  return splits.reduce((best, suits) => (longerRow(suits) < longerRow(best) ? suits : best));
}

interface HandShape {
  cardWidth: number;
  /** The part of each card that shows, row by row. */
  spots: (Box & { card: string })[];
}

/**
 * Lays a hand out in one row if each card keeps a thumb's width, or else in two. A huge hand may
 * have a row for each suit. Cards keep their size all through the deal.
 */
export function handShape(
  cards: string[],
  dealt: number,
  upper: string,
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
  const cardWidth = isOneRow
    ? widthFor(dealt, 1)
    : isBySuit
      ? widthFor(half, 4)
      : widthFor(half + 1, 2);
  const isUpper = (card: string) => upper.includes(suitOf(card));
  const suits = [...new Set(cards.map(suitOf))];
  const parts = isBySuit
    ? suits.map((suit) => cards.filter((card) => suitOf(card) === suit))
    : [cards.filter(isUpper), cards.filter((card) => !isUpper(card))];
  // Once few enough are left, the rows join end to end.
  const joined = fits(cards.length, cardWidth) ? [parts.flat()] : parts;
  const rows = isOneRow ? [cards] : joined.filter((row) => row.length);

  const longest = Math.max(...rows.map((row) => row.length), 2);
  const step = Math.min(
    Math.max(cardWidth * (isSpread ? SPREAD_STEP : WIDEST_STEP), THUMB),
    (width - cardWidth) / (longest - 1),
  );
  const drop = cardWidth * SHOWN_DOWN;
  const lastTop = Math.max(height - cardWidth * CARD_ASPECT - MARGIN, drop * (rows.length - 1));
  const spots = rows.flatMap((row, level) => {
    const left = (width - cardWidth - step * (row.length - 1)) / 2;
    const above = rows.length - 1 - level;
    return row.map((card, place) => ({
      card,
      x: left + place * step,
      y: lastTop - above * drop,
      width: place < row.length - 1 ? step : cardWidth,
      height: above ? drop : height - lastTop,
    }));
  });
  return { cardWidth, spots };
}
