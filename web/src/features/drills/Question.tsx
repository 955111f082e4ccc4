import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Drill, Message } from "../../backend";
import { isCard, rankOrder } from "../../shared/cards/notation";
import { sortForDisplay } from "../../shared/cards/order";
import { capitalised, describe, t } from "../../shared/i18n";
import { Button } from "../../shared/ui";
import { Badge, Explained } from "../coach/Options";
import { moveName } from "../coach/words";
import { Mat } from "../table/felt/Mat";
import { HeldCard } from "./HeldCard";
import { namingOf, Played, Seats, Terms } from "./Known";

interface QuestionProps {
  drill: Drill;
  /** Whether the answer links to its principle's page. */
  isLinked?: boolean;
  onAnswer?(move: string, isRight: boolean): void;
  children: ComponentChildren;
}

export function Question({ drill, isLinked = false, onAnswer, children }: QuestionProps) {
  const { deal, legal_moves: moves, answers, winner } = drill;
  const [played, setPlayed] = useState<string>();
  const [refusal, setRefusal] = useState<Message>();
  const verdict = useRef<HTMLElement>(null);
  useEffect(() => {
    verdict.current?.focus({ preventScroll: true });
    verdict.current?.scrollIntoView({ block: "nearest" });
  }, [played]);
  const naming = namingOf(drill);
  const advice = played ? drill.advice : undefined;
  const offered = played ? [] : moves;
  const play = (move: string) => {
    if (played) return;
    setRefusal(drill.refusals[move]);
    if (!moves.includes(move)) return;
    setPlayed(move);
    onAnswer?.(move, answers.includes(move));
  };
  const isRight = played !== undefined && answers.includes(played);
  const names = played && {
    move: moveName(played, naming),
    best: moveName(drill.advice.best, naming),
  };
  const calls = moves.filter((move) => !isCard(move));
  const marks = (move: string) => ({
    "data-move": offered.includes(move) ? move : undefined,
    "aria-disabled": !offered.includes(move),
    "aria-pressed": move === played ? true : undefined,
    onClick: () => play(move),
  });
  return (
    <div class="drill">
      <section class="sheet paper known">
        <Terms drill={drill} dealsLeft={drill.deals_left} />
        <Played drill={drill} />
      </section>
      <div class="in-play">
        <Seats drill={drill} pointed={advice?.cards} />
        {deal.layout && (
          <div class="centre" style={{ "--columns": deal.layout.rows[0]?.ranks.length }}>
            <Mat rows={deal.layout.rows} playable={offered} pointed={advice?.cards} onPlay={play} />
          </div>
        )}
        <p class="asked" role="status">
          {refusal ? capitalised(describe(refusal)) : t("drill.asked")}
        </p>
        <div class="drill-hand" data-hand style={{ "--cards": drill.hand.length }}>
          {sortForDisplay(drill.hand, rankOrder(deal.layout?.rows)).map((card) => (
            <HeldCard
              key={card}
              card={card}
              advice={advice}
              class={moves.includes(card) ? "playable" : moves.some(isCard) ? "barred" : ""}
              {...marks(card)}
            />
          ))}
        </div>
        {calls.length > 0 && (
          <div class="buttons calls">
            {calls.map((move) => (
              <Button key={move} {...marks(move)}>
                {capitalised(moveName(move, naming))}
                <Badge marks={advice} move={move} />
              </Button>
            ))}
          </div>
        )}
      </div>
      {advice && names && (
        <section ref={verdict} tabIndex={-1} class="sheet paper stack answer">
          <h2 class={isRight ? "good" : "bad"}>
            {isRight ? t("drill.right") : t("drill.wrong", names)}
          </h2>
          {isRight && played !== advice.best && <p>{capitalised(t("drill.as_good", names))}</p>}
          <Explained {...{ advice, naming, winner, played, isLinked }} />
          {children}
        </section>
      )}
    </div>
  );
}
