import type { ComponentProps } from "preact";
import { Card } from "../../shared/cards/Card";
import { RANKS } from "../../shared/cards/notation";
import { sortForDisplay } from "../../shared/cards/order";
import { form } from "../../shared/i18n";

type Marks = ComponentProps<"button"> & { "data-move"?: string; "data-seat"?: number };

/** Lays the whole deck out, a row for each suit, with a button for each card. */
export function Deck({ deck, marks }: { deck: string[]; marks(card: string): Marks }) {
  const ranks = [...RANKS].filter((rank) => deck.some((card) => card.startsWith(rank)));
  const places = ranks.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
  return (
    <div class="deck" style={{ "--ranks": ranks.length }}>
      {sortForDisplay(places, RANKS).map((card) =>
        deck.includes(card) ? (
          <button key={card} type="button" data-card={card} {...marks(card)}>
            <Card card={card} />
            <span class="unseen">{form("card_name", card)}</span>
          </button>
        ) : (
          <span key={card} />
        ),
      )}
    </div>
  );
}
