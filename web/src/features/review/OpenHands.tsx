import type { OpenDeal } from "../../backend";
import { Card } from "../../shared/cards/Card";
import { isCard, parseMove, rankOrder } from "../../shared/cards/notation";
import { sortForDisplay } from "../../shared/cards/order";
import { capitalised, form, signed } from "../../shared/i18n";
import { moveName, type Naming } from "../coach/words";
import { Mat } from "../table/felt/Mat";

interface OpenHandsProps {
  deal: OpenDeal;
  /** The index of the move that is about to be made. */
  index: number;
  naming: Naming;
  best?: string;
  pointed?: string[];
}

export function OpenHands({ deal, index, naming, best, pointed }: OpenHandsProps) {
  const [position, next] = [deal.positions[index], deal.moves[index]];
  if (!position) return null;
  const made = deal.moves.slice(0, index);
  const { tricks, layout } = position;
  // A trick stays in sight until the next one is led.
  const isTaken = !tricks?.current.length;
  const trick = (isTaken ? tricks?.last?.plays : tricks?.current) ?? [];
  const callsOf = (seat: number) =>
    made
      .filter((each) => each.seat === seat && !isCard(each.move) && each.move !== "pass")
      .filter(({ move }) => parseMove(move).kind !== "contract")
      .map(({ move }) => capitalised(moveName(move, naming)));
  return (
    <div class="open-table">
      {layout && (
        <div class="centre" style={{ "--columns": layout.rows[0]?.ranks.length }}>
          <Mat rows={layout.rows} pointed={pointed} />
        </div>
      )}
      <ol class="seat-panels open-hands" style={{ "--cards": position.hand_size }}>
        {deal.hands.map((dealt, seat) => {
          const held = dealt.filter((card) => made.every(({ move }) => move !== card));
          const hand = sortForDisplay(held, rankOrder(layout?.rows));
          const played = trick.find((each) => each.seat === seat)?.card;
          const hasWon = isTaken && tricks?.last?.winner === seat;
          return (
            <li key={seat} class={seat === next?.seat ? "in-turn" : undefined}>
              <p class="ellipsis">
                <strong>{naming.players[seat]?.name}</strong>{" "}
                <span class="number">{signed(position.points[seat] ?? 0)}</span>{" "}
                <span class="muted">{callsOf(seat).join(" · ")}</span>
              </p>
              <div class="open-hand" role="img" aria-label={form("card_name", hand) || "–"}>
                {hand.map((card) => (
                  <span
                    key={card}
                    data-pointed={(card !== best && pointed?.includes(card)) || undefined}
                    class={card === next?.move ? "next" : card === best ? "best" : ""}
                  >
                    <Card card={card} />
                  </span>
                ))}
              </div>
              {tricks && (
                <div
                  class={`in-trick ${isTaken ? "taken" : ""} ${hasWon ? "winning" : ""}`}
                  data-pointed={(!isTaken && played && pointed?.includes(played)) || undefined}
                >
                  {played && <Card card={played} />}
                  {played && <span class="unseen">{form("card_name", played)}</span>}
                </div>
              )}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
