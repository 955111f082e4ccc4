import "./hand.css";
import { useMemo, useState } from "preact/hooks";
import { Card } from "../../../shared/cards/Card";
import { rankOrder } from "../../../shared/cards/notation";
import { sortForDisplay } from "../../../shared/cards/order";
import { form, t } from "../../../shared/i18n";
import { settings } from "../../../shared/settings";
import { useLatest } from "../../../shared/ui";
import { Badge, type Marks } from "../../coach/Options";
import { handShape, rowBreak } from "../felt/geometry";
import { useSize } from "../felt/useSize";
import type { ShownTable } from "../playback/scene";
import { followDrag } from "./drag";
import { isHandOnly, largeHand } from "./large-hand";
import type { Picking } from "./usePick";

interface HandProps extends Picking {
  table: ShownTable;
  isReady: boolean;
  marks?: Marks;
  isSpread?: boolean;
}

export function Hand({ table, isReady, pick, marks, isSpread, choose }: HandProps) {
  const [box, size] = useSize<HTMLDivElement>();
  const [focused, setFocused] = useState<string | null>(null);
  const ranks = rankOrder(table.deal.layout?.rows);
  const cards = sortForDisplay(table.hand, ranks);
  const playable = isReady ? cards.filter((card) => table.legal_moves.includes(card)) : [];
  const isChoosing = isReady && table.turn === table.seat && table.deal.layout !== null;
  const tabStop = cards.find((card) => card === focused) ?? playable[0] ?? cards[0];
  const { suitOrder, ranksFall } = settings.value;
  // A card keeps its row all deal long.
  const firstBelow = useMemo(
    () => rowBreak(cards) ?? "",
    [table.deal.index, table.seat, !cards.length, ranks, suitOrder, ranksFall],
  );
  const upper = sortForDisplay([...cards, firstBelow], ranks).indexOf(firstBelow);
  const { cardWidth, spots } = isHandOnly.value
    ? largeHand(cards, table.deal.hand_size, size)
    : handShape(cards, table.deal.hand_size, upper, size, isSpread);
  // A drag may outlast the turn in which it began.
  const latest = useLatest(choose);

  const stateOf = (card: string) => {
    if (card === pick?.card) return pick.isEarly ? "early" : "playable picked";
    if (playable.includes(card)) return "playable";
    return playable.length || isChoosing ? "barred" : "";
  };
  return (
    <div
      ref={box}
      class="hand"
      data-hand
      role="toolbar"
      aria-label={t("table.your_hand")}
      style={{ "--hand-card": `${cardWidth}px` }}
    >
      {size.width > 0 &&
        spots.map(({ card, x, y, width, height }, place) => (
          <button
            key={`${table.deal.index} ${card}`}
            type="button"
            class={stateOf(card)}
            data-card={card}
            data-pointed={marks?.cards.includes(card) || undefined}
            data-move={playable.includes(card) ? card : undefined}
            aria-disabled={stateOf(card) === "barred"}
            aria-pressed={card === pick?.card ? true : undefined}
            tabIndex={card === tabStop ? 0 : -1}
            style={{
              translate: `${x}px ${y}px`,
              width: `${width}px`,
              height: `${height}px`,
              "--place": place,
            }}
            onFocus={() => setFocused(card)}
            onPointerDown={(event) => followDrag(event, () => latest.current(card, true))}
            onClick={() => choose(card)}
          >
            <Card card={card} />
            <span class="unseen">{form("card_name", card)}</span>
            <Badge marks={marks} move={card} />
          </button>
        ))}
    </div>
  );
}
