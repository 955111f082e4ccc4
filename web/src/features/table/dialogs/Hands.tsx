import "./hands.css";
import { backend, type StartedTable } from "../../../backend";
import { Card } from "../../../shared/cards/Card";
import { RANKS } from "../../../shared/cards/notation";
import { sortForDisplay } from "../../../shared/cards/order";
import { form } from "../../../shared/i18n";
import { Problem, useLoaded } from "../../../shared/ui";
import { nameOf } from "../../scores/words";
import { useRoom } from "../room/room";

const bringIntoSight = (list: HTMLElement | null) => list?.scrollIntoView({ block: "nearest" });

/** Shows every hand of a finished deal, as it was dealt. */
export function Hands({ table, index }: { table: StartedTable; index: number }) {
  const room = useRoom();
  const { value, problem, reload } = useLoaded(table.id, () => room.ask(backend.readShuffles));
  const hands = value?.[index]?.hands;
  if (!hands) return <Problem reason={problem} retry={reload} />;
  return (
    <dl ref={bringIntoSight} class="dealt-hands">
      {hands.map((cards, seat) => (
        <div key={seat}>
          <dt>{nameOf(table, seat)}</dt>
          <dd>
            <CardRow cards={cards} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function CardRow({ cards }: { cards: string[] }) {
  const sorted = sortForDisplay(cards, RANKS);
  return (
    <span
      class="card-row"
      role="img"
      aria-label={form("card_name", sorted)}
      style={{ "--cards": cards.length }}
    >
      {sorted.map((card, place) => (
        <span key={card} style={{ "--place": place }}>
          <Card card={card} />
        </span>
      ))}
    </span>
  );
}
