import "./cards.css";
import { form } from "../i18n";
import { siteUrl } from "../site";
import { isCourt, rankOf, suitOf } from "./notation";
import { Pip, Suit } from "./Suit";

export const courtImage = (card: string): string => siteUrl(`assets/courts/${card}.svg`);

type Spot = [x: number, y: number];
const pair = (y: number): Spot[] => [
  [-1, y],
  [1, y],
];
const middle = (...heights: number[]): Spot[] => heights.map((y) => [0, y]);
const CORNERS = [...pair(-1), ...pair(1)];
const SIX = [...CORNERS, ...pair(0)];
const EIGHT = [...CORNERS, ...pair(-1 / 3), ...pair(1 / 3)];
/** Where the pips go, from -1 to 1 either way. */
const PIPS: Record<string, Spot[]> = {
  A: middle(0),
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: CORNERS,
  5: [...CORNERS, ...middle(0)],
  6: SIX,
  7: [...SIX, ...middle(-0.5)],
  8: [...SIX, ...middle(-0.5, 0.5)],
  9: [...EIGHT, ...middle(0)],
  T: [...EIGHT, ...middle(-2 / 3, 2 / 3)],
};

/** Draws a card's face, as wide as its parent. Whoever shows it names it for screen readers. */
export function Card({ card }: { card: string }) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const letter = form("letter", rank);
  const index = (x: number, y: number, pipY: number, pipSize: number) => (
    <>
      <text class={letter.length > 1 ? "index index-wide" : "index"} x={x} y={y}>
        {letter}
      </text>
      <Pip suit={suit} x={x} y={pipY} size={pipSize} />
    </>
  );
  const corner = index(16, 29, 44, 20);
  return (
    <span class={`card suit-${suit}`} aria-hidden="true">
      <svg viewBox="0 0 100 142" aria-hidden="true">
        <g class="card-full">
          {isCourt(card) ? <Court card={card} /> : <Pips rank={rank} suit={suit} />}
          {corner}
          <g transform="rotate(180 50 71)">{corner}</g>
        </g>
        <g class="card-small">{index(50, 68, 106, 60)}</g>
      </svg>
    </span>
  );
}

function Court({ card }: { card: string }) {
  return (
    <>
      <path class="court-frame" d="M33 9H91V82H67V133H9V60H33Z" />
      <image href={courtImage(card)} x="8" y="10" width="84" height="122" />
      <path class="court-mask" d="M3 6H30V58H3ZM70 84H97V136H70Z" />
    </>
  );
}

function Pips({ rank, suit }: { rank: string; suit: string }) {
  const size = { A: 46, 8: 17, 9: 16, T: 15 }[rank] ?? 19;
  return PIPS[rank]?.map(([x, y]) => (
    <Pip
      key={`${x} ${y}`}
      suit={suit}
      x={50 + x * 12.5}
      y={71 + y * 39}
      size={size}
      upsideDown={y > 0}
    />
  ));
}

export function CardBack() {
  return <span class="card card-back" aria-hidden="true" />;
}

export function CardName({ card }: { card: string }) {
  return (
    <span class={`card-name suit-${suitOf(card)}`}>
      {form("letter", rankOf(card))}
      <Suit suit={suitOf(card)} />
    </span>
  );
}

export function preloadCourts(): void {
  for (const rank of "JQK") for (const suit of "SHDC") new Image().src = courtImage(rank + suit);
}
