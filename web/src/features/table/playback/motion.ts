// Cards are drawn where they belong; these animations only bring them there, or take them away.
import { useLayoutEffect, useRef } from "preact/hooks";
import { isCard } from "../../../shared/cards/notation";
import { pace } from "../../../shared/settings";
import { PAUSES } from "./pauses";

const departures = new Map<string, DOMRect>();
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const inHand = (card: string) => document.querySelector(`.hand [data-card="${card}"] .card`);
const avatarOf = (seat: number) => document.querySelector(`[data-seat="${seat}"] .avatar`);

/** Call while the card is still in its hand. */
export function noteDeparture(seat: number, move: string): void {
  if (!isCard(move)) return;
  const origin = inHand(move) ?? avatarOf(seat);
  if (origin) departures.set(move, origin.getBoundingClientRect());
}

function transformTo(element: Element, target: DOMRect): string {
  const own = element.getBoundingClientRect();
  const x = target.x + target.width / 2 - (own.x + own.width / 2);
  const y = target.y + target.height / 2 - (own.y + own.height / 2);
  return `translate(${x}px, ${y}px) scale(${target.width / own.width})`;
}

/** Makes a played card glide in when it first appears, and out to `takenBy` once that is set. */
export function useGlide(card: string, takenBy: number | null = null) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const origin = departures.get(card);
    departures.delete(card);
    if (!origin || !ref.current || prefersStillness()) return;
    ref.current.animate(
      { transform: [transformTo(ref.current, origin), "none"], zIndex: [20, 20] },
      { duration: PAUSES.glide * pace(), easing: "cubic-bezier(.2, .8, .3, 1)" },
    );
  }, [card]);
  useLayoutEffect(() => {
    const target = takenBy === null ? null : avatarOf(takenBy)?.getBoundingClientRect();
    if (!target || !ref.current || prefersStillness()) return;
    ref.current.animate(
      { transform: ["none", transformTo(ref.current, target)], opacity: [1, 1, 0] },
      { duration: PAUSES.collect * pace(), easing: "ease-in", fill: "forwards" },
    );
  }, [takenBy]);
  return ref;
}

export function shakeInHand(card: string): void {
  if (prefersStillness()) return;
  inHand(card)?.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, { duration: 280 });
}
