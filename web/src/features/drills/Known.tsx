import type { Drill } from "../../backend";
import { Card } from "../../shared/cards/Card";
import { isCard, RANKS, SUITS_SHOWN, suitOf } from "../../shared/cards/notation";
import { sortForDisplay } from "../../shared/cards/order";
import { form, signed, t } from "../../shared/i18n";
import { seatName } from "../coach/numbering";
import type { Naming } from "../coach/words";
import { contractOf, pricesOf } from "../rules/words";

type Situation = Pick<Drill, "deal" | "page" | "seat" | "winner">;

const nameOf = ({ deal, seat: own }: Situation, seat: number): string =>
  seatName(own, seat, deal.cards_left.length);

export const namingOf = (drill: Situation): Naming => ({
  players: drill.deal.cards_left.map((_, seat) => ({ name: nameOf(drill, seat) })),
  page: drill.page,
  isDoubling: drill.deal.phase === "doubling",
});

/** Shows the contract, or those still to choose from, and what has been called. */
export function Terms({ drill, dealsLeft }: { drill: Situation; dealsLeft?: number }) {
  const { deal, page, seat, winner } = drill;
  const ids = deal.contract ? [deal.contract] : [...new Set(deal.unused[seat])];
  const owed = deal.phase === "doubling" && deal.owed[seat];
  const notes = [
    deal.trumps && t("table.trumps", { suit: form("symbol", deal.trumps) }),
    deal.start_rank && t("table.start", { rank: deal.start_rank }),
    ...deal.doubles.map(([by, of]) => `${nameOf(drill, by)} ×2 ${nameOf(drill, of)}`),
    owed && t("drill.owed", { count: owed }),
    owed && dealsLeft && t("drill.deals_left", { count: dealsLeft }),
    t(`board.${winner}`),
  ].filter(Boolean);
  return (
    <>
      {ids.map((id) => {
        const contract = contractOf(page, id);
        return (
          <details key={id} class="terms">
            <summary>
              <strong>{contract?.name}</strong>{" "}
              {pricesOf(contract).map(({ text, points }, place) => (
                <span key={place} class="price-tag">
                  {text} <b class="number">{points}</b>{" "}
                </span>
              ))}
            </summary>
            <p class="small">{[contract?.goal, ...(contract?.details ?? [])].join(" ")}</p>
          </details>
        );
      })}
      <p class="muted small">{notes.join(" · ")}</p>
    </>
  );
}

/** Shows the cards that have gone by suit and, when unfolded, trick by trick. */
export function Played({ drill }: { drill: Drill }) {
  const gone = drill.tricks.flatMap(({ plays }) => plays.map(({ card }) => card));
  if (!gone.length) return null;
  return (
    <details class="terms">
      <summary>
        <strong>{t("drill.played")}</strong>
        <span class="gone">
          {[...SUITS_SHOWN].map((suit) => {
            const cards = sortForDisplay(gone, RANKS).filter((card) => suitOf(card) === suit);
            return (
              <span key={suit} class={"HD".includes(suit) ? "bad" : undefined}>
                {form("symbol", suit)}{" "}
                {cards.map((card) => form("letter", card.charAt(0))).join(" ") || "–"}
              </span>
            );
          })}
        </span>
      </summary>
      <ol class="past-tricks small">
        {drill.tricks.map(({ plays, winner }, number) => (
          <li key={number}>
            {plays.map(({ seat, card }) => (
              <span key={card} class={seat === winner ? "won" : undefined}>
                <small class="muted block">{nameOf(drill, seat)}</small> {form("card", card)}
              </span>
            ))}
          </li>
        ))}
      </ol>
    </details>
  );
}

/** Shows each seat's card, its points, and the suits or cards that it is known to lack. */
export function Seats({ drill, pointed }: { drill: Drill; pointed?: string[] }) {
  const { tricks, layout, cards_left: left, points, declarer, contract } = drill.deal;
  if (!contract) return null;
  const first = tricks?.current[0]?.seat ?? drill.seat;
  return (
    <ol class="seat-panels drill-seats" aria-label={t("table.seats")}>
      {left.map((_, step) => {
        const seat = (first + step) % left.length;
        const card = tricks?.current.find((play) => play.seat === seat)?.card;
        const lacking = seat === drill.seat ? [] : (drill.lacking[seat] ?? []);
        const lacked = lacking.map((each) => form(isCard(each) ? "card" : "symbol", each));
        return (
          <li key={seat} class={seat === drill.seat ? "in-turn" : undefined}>
            <strong>{nameOf(drill, seat)}</strong>
            {tricks && (
              <span class="slot" data-pointed={(card && pointed?.includes(card)) || undefined}>
                {card ? <Card card={card} /> : seat === drill.seat && "?"}
                {card && <span class="unseen">{form("card_name", card)}</span>}
              </span>
            )}
            {layout && <span>{t("drill.cards", { count: left[seat] })}</span>}
            {drill.deal.phase === "doubling" && seat === declarer && (
              <span>{t("board.declarer")}</span>
            )}
            {Boolean(points[seat]) && <span class="number">{signed(points[seat] ?? 0)}</span>}
            {lacked.length > 0 && <em>{t("drill.lacks", { what: lacked.join(" ") })}</em>}
          </li>
        );
      })}
    </ol>
  );
}
