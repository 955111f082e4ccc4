import { signal } from "@preact/signals";
import { CARD_ASPECT, suitOf } from "../../../shared/cards/notation";
import type { Size } from "../felt/geometry";

/** Whether the hand has the device to itself, since the table is on a shared screen. */
export const isHandOnly = signal(false);

/** These are in pixels. */
const WIDEST_CARD = 170;
const MARGIN = 12;
/** These are in card widths: the least and the most that show of a covered card. */
const ACROSS = { least: 0.38, most: 0.72 };
const DOWN = { least: 0.72, most: 1.1 };
const ROW_COUNTS = [1, 2, 3, 4];

/** Lays a hand out in as many rows as make its cards largest. They keep their size all deal long. */
export function largeHand(cards: string[], dealt: number, { width, height }: Size) {
  const room = height - MARGIN;
  const shapes = ROW_COUNTS.map((count) => {
    const longest = Math.min(Math.ceil(dealt / count) + 1, dealt);
    const cardWidth = Math.min(
      width / (1 + ACROSS.least * (longest - 1)),
      room / (CARD_ASPECT + DOWN.least * (count - 1)),
      WIDEST_CARD,
    );
    return { count, longest, cardWidth };
  });
  // One more row must make the cards clearly larger.
  const { count, longest, cardWidth } = shapes.reduce((best, next) =>
    next.cardWidth > 1.2 * best.cardWidth ? next : best,
  );
  const bySuit = inWholeSuits(cards, longest);
  const fits = bySuit.length <= count && bySuit.every((row) => row.length <= longest);
  const rows = fits ? bySuit : inEvenRows(cards, longest);
  const cardHeight = cardWidth * CARD_ASPECT;
  const drop = Math.min((room - cardHeight) / Math.max(rows.length - 1, 1), cardWidth * DOWN.most);
  const top = (room - cardHeight - drop * (rows.length - 1)) / 2;
  const spots = rows.flatMap((row, level) => {
    const step = Math.min(
      (width - cardWidth) / Math.max(row.length - 1, 1),
      cardWidth * ACROSS.most,
    );
    const left = (width - cardWidth - step * (row.length - 1)) / 2;
    return row.map((card, place) => ({
      card,
      x: left + place * step,
      y: top + level * drop,
      width: place < row.length - 1 ? step : cardWidth,
      height: level < rows.length - 1 ? drop : cardHeight,
    }));
  });
  return { cardWidth, spots };
}

function inWholeSuits(cards: string[], longest: number): string[][] {
  const rows: string[][] = [];
  for (const suit of new Set(cards.map(suitOf))) {
    const own = cards.filter((card) => suitOf(card) === suit);
    const last = rows.at(-1);
    if (last && last.length + own.length <= longest) last.push(...own);
    else rows.push(own);
  }
  return rows;
}

function inEvenRows(cards: string[], longest: number): string[][] {
  const count = Math.ceil(cards.length / longest);
  const start = (row: number) => Math.ceil((row * cards.length) / count);
  return Array.from({ length: count }, (_, row) => cards.slice(start(row), start(row + 1)));
}
