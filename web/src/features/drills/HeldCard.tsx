import type { ComponentProps } from "preact";
import { Card } from "../../shared/cards/Card";
import { form } from "../../shared/i18n";
import { Badge, type Marks } from "../coach/Options";

type HeldCardProps = ComponentProps<"button"> & { card: string; advice?: Marks };

/** A card of the reader's hand, with the coach's marks on it. */
export function HeldCard({ card, advice, ...rest }: HeldCardProps) {
  return (
    <button type="button" data-pointed={advice?.cards.includes(card) || undefined} {...rest}>
      <Card card={card} />
      <span class="unseen">{form("card_name", card)}</span>
      <Badge marks={advice} move={card} />
    </button>
  );
}
