/** Each shape is drawn in a box of 100 by 100. */
const SHAPES: Record<string, string> = {
  S: "M50 3C62 23 94 38 94 60c0 12-9 20-20 20-9 0-16-4-20-11 1 12 5 21 13 28H33c8-7 12-16 13-28-4 7-11 11-20 11C15 80 6 72 6 60 6 38 38 23 50 3Z",
  H: "M50 95C38 75 4 57 4 31 4 16 15 7 27 7c12 0 20 7 23 19C53 14 61 7 73 7c12 0 23 9 23 24 0 26-34 44-46 64Z",
  D: "M50 1c11 18 24 35 40 49-16 14-29 31-40 49C39 81 26 64 10 50 26 36 39 19 50 1Z",
  C: "M50 3a21 21 0 0 1 14 37c4-2 7-3 11-3a21 21 0 1 1-21 30c1 13 5 23 13 30H33c8-7 12-17 13-30a21 21 0 1 1-21-30c4 0 7 1 11 3A21 21 0 0 1 50 3Z",
};

interface PipProps {
  suit: string;
  x: number;
  y: number;
  size: number;
  upsideDown?: boolean;
}

/** Draws a suit's shape inside an SVG, centred on (x, y). */
export function Pip({ suit, x, y, size, upsideDown }: PipProps) {
  const scale = (upsideDown ? -size : size) / 100;
  const transform = `translate(${x} ${y}) scale(${scale}) translate(-50 -50)`;
  return <path d={SHAPES[suit]} transform={transform} />;
}

export function Suit({ suit }: { suit: string }) {
  return (
    <svg class={`suit suit-${suit}`} viewBox="0 0 100 100" aria-hidden="true">
      <path d={SHAPES[suit]} />
    </svg>
  );
}
