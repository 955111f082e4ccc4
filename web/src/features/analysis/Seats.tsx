import type { AnalysedPosition } from "../../backend";
import { Card } from "../../shared/cards/Card";
import { isCard } from "../../shared/cards/notation";
import { form, signed, t } from "../../shared/i18n";
import { seatsFrom } from "../coach/numbering";
import type { Naming } from "../coach/words";

interface SeatsProps {
  known: AnalysedPosition & { seat: number };
  naming: Naming;
  pointed?: string[];
}

/** Shows each seat in a place of its own. A trick stays in sight until the next one is led. */
export function Seats({ known, naming, pointed }: SeatsProps) {
  const { tricks, layout, cards_left: left, points } = known.deal;
  const isTaken = !tricks?.current.length;
  const trick = (isTaken ? tricks?.last?.plays : tricks?.current) ?? [];
  return (
    <ol class="seat-panels drill-seats" aria-label={t("table.seats")}>
      {seatsFrom(known.seat, left.length).map((seat) => {
        const card = trick.find((play) => play.seat === seat)?.card;
        const lacking = seat === known.seat ? [] : (known.lacking[seat] ?? []);
        const lacked = lacking.map((each) => form(isCard(each) ? "card" : "symbol", each));
        const score = (known.turn === null ? known.scores : points)[seat] ?? 0;
        return (
          <li key={seat} class={seat === known.turn ? "in-turn" : undefined}>
            <strong>{naming.players[seat]?.name}</strong>
            {tricks && (
              <span
                class={isTaken ? "slot taken" : "slot"}
                data-pointed={(!isTaken && card && pointed?.includes(card)) || undefined}
              >
                {card && <Card card={card} />}
                {card && <span class="unseen">{form("card_name", card)}</span>}
              </span>
            )}
            {layout && <span>{t("drill.cards", { count: left[seat] })}</span>}
            {known.deal.phase === "doubling" ? (
              seat === known.deal.declarer && <span>{t("board.declarer")}</span>
            ) : (
              <span class="number">{signed(score)}</span>
            )}
            {lacked.length > 0 && <em>{t("drill.lacks", { what: lacked.join(" ") })}</em>}
          </li>
        );
      })}
    </ol>
  );
}
