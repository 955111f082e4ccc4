import "./hand.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Advice, Message, StartedTable } from "../backend";
import { CARD_ASPECT, Card } from "../cards/Card";
import { rankOrder, sortForDisplay } from "../cards/notation";
import { Badge } from "../coach/Options";
import { form, t } from "../i18n";
import { handShape } from "./geometry";
import { offerFocus } from "./input";
import { shake } from "./motion";

interface HandProps {
  table: StartedTable;
  isReady: boolean;
  picked: string | null;
  advice?: Advice;
  onPlay(card: string): void;
  onRefuse(reason: Message): void;
}

export function Hand({ table, isReady, picked, advice, onPlay, onRefuse }: HandProps) {
  const { box, gauge, width, cardWidth } = useMeasures();
  const [focused, setFocused] = useState<string | null>(null);
  const cards = sortForDisplay(table.hand, rankOrder(table.deal.layout?.rows));
  const playable = isReady ? cards.filter((card) => table.legal_moves.includes(card)) : [];
  const isChoosing = isReady && table.turn === table.seat && table.deal.layout !== null;
  const tabStop = cards.find((card) => card === focused) ?? playable[0] ?? cards[0];
  const { drop, spots } = handShape(cards, table.deal.hand_size, width, cardWidth);

  const buttonOf = (card?: string) =>
    box.current?.querySelector<HTMLElement>(`[data-card="${card}"]`);
  const first = playable[0];
  useEffect(() => offerFocus(buttonOf(first)), [first, table.seq]);

  const tap = (card: string, button: Element) => {
    if (playable.includes(card)) return onPlay(card);
    shake(button);
    onRefuse((isReady && table.refusals[card]) || { code: "prompt.wait", params: {} });
  };

  const steer = (event: KeyboardEvent) => {
    const place = cards.indexOf(tabStop ?? "");
    const nextPlayable = playable[(playable.indexOf(tabStop ?? "") + 1) % playable.length];
    const targets: Record<string, string | undefined> = {
      ArrowRight: cards[(place + 1) % cards.length],
      ArrowLeft: cards.at(place - 1),
      ArrowDown: nextPlayable,
      ArrowUp: playable.at(Math.max(playable.indexOf(tabStop ?? ""), 0) - 1),
      Home: cards[0],
      End: cards.at(-1),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    buttonOf(targets[event.key])?.focus();
  };

  const stateOf = (card: string) => {
    if (playable.includes(card)) return card === picked ? "playable picked" : "playable";
    return playable.length || isChoosing ? "barred" : "";
  };
  return (
    <div
      ref={box}
      class="hand"
      data-hand
      role="toolbar"
      aria-label={t("table.your_hand")}
      style={{ "--drop": `${drop}px`, "--aspect": CARD_ASPECT }}
      onKeyDown={steer}
    >
      <span ref={gauge} class="hand-gauge" />
      {width > 0 &&
        cards.map((card, place) => (
          <button
            key={`${table.deal.index} ${card}`}
            type="button"
            class={stateOf(card)}
            data-card={card}
            data-move={playable.includes(card) ? card : undefined}
            aria-disabled={!playable.includes(card)}
            tabIndex={card === tabStop ? 0 : -1}
            style={{
              "--x": `${spots[place]?.x}px`,
              "--y": `${spots[place]?.y}px`,
              "--place": place,
            }}
            onFocus={() => setFocused(card)}
            onClick={(event) => tap(card, event.currentTarget)}
          >
            <Card card={card} />
            <span class="unseen">{form("card_name", card)}</span>
            <Badge advice={advice} move={card} />
          </button>
        ))}
    </div>
  );
}

/** The style sheet decides how wide the hand and a card are; this reads both. */
function useMeasures() {
  const box = useRef<HTMLDivElement>(null);
  const gauge = useRef<HTMLSpanElement>(null);
  const [sizes, setSizes] = useState({ width: 0, cardWidth: 0 });
  useLayoutEffect(() => {
    const measure = () =>
      setSizes({
        width: box.current?.clientWidth ?? 0,
        cardWidth: gauge.current?.offsetWidth ?? 0,
      });
    const observer = new ResizeObserver(measure);
    for (const { current } of [box, gauge]) if (current) observer.observe(current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { box, gauge, ...sizes };
}
