import "./hand.css";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Advice, StartedTable } from "../../../backend";
import { Card } from "../../../shared/cards/Card";
import { rankOrder, sortForDisplay } from "../../../shared/cards/notation";
import { form, t } from "../../../shared/i18n";
import { Badge } from "../../coach/Options";
import { handShape, upperSuits } from "../felt/geometry";
import { useSize } from "../felt/useSize";
import { followDrag } from "./drag";
import type { Pick } from "./usePick";

interface HandProps {
  table: StartedTable;
  isReady: boolean;
  pick: Pick | null;
  advice?: Advice;
  /** From one card to the next at most, in cards' widths. */
  widestStep?: number;
  onChoose(card: string, isSure?: boolean): void;
}

export function Hand({ table, isReady, pick, advice, widestStep, onChoose }: HandProps) {
  const [box, size] = useSize<HTMLDivElement>();
  const [focused, setFocused] = useState<string | null>(null);
  const cards = sortForDisplay(table.hand, rankOrder(table.deal.layout?.rows));
  const playable = isReady ? cards.filter((card) => table.legal_moves.includes(card)) : [];
  const isChoosing = isReady && table.turn === table.seat && table.deal.layout !== null;
  const tabStop = cards.find((card) => card === focused) ?? playable[0] ?? cards[0];
  // A suit keeps its row all deal long.
  const upper = useMemo(() => upperSuits(cards), [table.deal.index, table.seat, !cards.length]);
  const { cardWidth, spots } = handShape(cards, table.deal.hand_size, upper, size, widestStep);
  // A drag may outlast the turn in which it began.
  const choose = useRef(onChoose);
  choose.current = onChoose;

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
            data-pointed={advice?.cards?.includes(card) || undefined}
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
            onPointerDown={(event) => followDrag(event, () => choose.current(card, true))}
            onClick={() => onChoose(card)}
          >
            <Card card={card} />
            <span class="unseen">{form("card_name", card)}</span>
            <Badge advice={advice} move={card} />
          </button>
        ))}
    </div>
  );
}
