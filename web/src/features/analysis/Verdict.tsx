import { useEffect, useRef } from "preact/hooks";
import type { AnalysedPosition, AnalysisSetup, GivenPosition } from "../../backend";
import { capitalised, t } from "../../shared/i18n";
import { Button, Problem, useLoaded } from "../../shared/ui";
import { Explained } from "../coach/Options";
import { costAmount, moveName, type Naming } from "../coach/words";
import { analysed, type Price, priceOf } from "./coaching";

/** Gives the coach's advice on the position, or none for `null`. */
export function useAdvice(given: GivenPosition | null, key: string) {
  const wanted = useRef("");
  useEffect(() => {
    wanted.current = key;
    return () => {
      wanted.current = "";
    };
  }, [key]);
  return useLoaded(key, async () =>
    given ? analysed(given, () => wanted.current === key) : undefined,
  );
}

interface VerdictProps {
  position: AnalysedPosition;
  naming: Naming;
  winner: AnalysisSetup["winner"];
  isAsked: boolean;
  advice: ReturnType<typeof useAdvice>;
  prices: (Price | undefined)[];
  onGo(at: number): void;
}

/** At the reader's turn it has the advice, and otherwise the price of their last choice. */
export function Verdict({ position, naming, winner, isAsked, advice, prices, onGo }: VerdictProps) {
  const { at, moves } = position;
  if (!isAsked) {
    const last = moves.findLastIndex((each, index) => index < at && each.is_choice);
    const [made, price] = [moves[last], prices[last]];
    if (!made || !price) return null;
    const named = moveName(made.move, { ...naming, isDoubling: made.phase === "doubling" });
    return (
      <section class="sheet paper row spread last-choice">
        <Judged move={named} price={price} />
        <Button onClick={() => onGo(last)}>{t("analysis.see_why")}</Button>
      </section>
    );
  }
  const [found, played] = [advice.value, moves[at]?.move];
  const isImpossible = advice.problem?.code.startsWith("position.");
  return (
    <section class="sheet paper stack verdict" aria-live="polite" aria-busy={!found}>
      <Problem reason={advice.problem} retry={isImpossible ? undefined : advice.reload} />
      {!found && !advice.problem && <p class="muted">{t("hint.thinking")}</p>}
      {found && (
        <>
          {played ? (
            <Judged move={moveName(played, naming)} price={priceOf(found, played)} />
          ) : (
            <strong>{t("hint.best_move", { move: moveName(found.best, naming) })}</strong>
          )}
          {found.for_the_win && (
            <p class="for-the-win">
              {t("analysis.for_the_win", { move: moveName(found.for_the_win, naming) })}
            </p>
          )}
          <Explained advice={found} {...{ naming, winner, played }} withFigures />
        </>
      )}
    </section>
  );
}

function Judged({ move, price: { cost, isMistake } }: { move: string; price: Price }) {
  const code = isMistake ? "review.mistake" : cost ? "review.slip" : "review.good";
  return (
    <strong class={isMistake ? "bad" : undefined}>
      {capitalised(t(code, { move, points: costAmount(cost) }))}
    </strong>
  );
}
