import { Card, CardBack } from "./Card";

/** Spreads a few cards as a picture. With none, it shows a trick face down. */
export function Fan({ cards }: { cards: string[] }) {
  const shown = cards.length ? cards : ["a", "b", "c"];
  return (
    <span class="fan" aria-hidden="true">
      {shown.map((card, place) => (
        <span key={card} style={{ "--offset": place - (shown.length - 1) / 2 }}>
          {cards.length ? <Card card={card} /> : <CardBack />}
        </span>
      ))}
    </span>
  );
}
