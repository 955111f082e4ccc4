// Asks the coach about the position in sight, and about each of the reader's own choices.
import { useEffect, useState } from "preact/hooks";
import {
  type AnalysedPosition,
  type Analysis,
  backend,
  type GivenPosition,
  reasonOf,
} from "../../backend";
import { language } from "../../shared/i18n";

const WORTH_WAITING = ["hint.warming", "limit.requests"];
const RETRY_MS = 1500;

export async function analysed(body: GivenPosition, isWanted: () => boolean): Promise<Analysis> {
  for (;;) {
    try {
      return await backend.analysePosition({ body, lang: language() });
    } catch (error) {
      if (!WORTH_WAITING.includes(reasonOf(error).code)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!isWanted()) throw error;
    }
  }
}

export interface Price {
  cost: number;
  isMistake: boolean;
}

export const priceOf = ({ options, is_mistake }: Analysis, move: string): Price => ({
  cost: options.find((each) => each.move === move)?.cost ?? 0,
  isMistake: Boolean(is_mistake),
});

/** Gives the price of each own choice of the line, by its index. They come one by one. */
export function usePrices(given: GivenPosition, moves: AnalysedPosition["moves"]) {
  const [prices, setPrices] = useState<Record<string, Price>>({});
  const { rules, players, seat, declarer, left, owed, deal } = given;
  // A price rests on nothing that came later, and on no other hand.
  const asked = (at: number) => ({
    ...{ players, seat, declarer, left, owed, deal, at },
    hands: given.hands.map((cards, each) => (each === seat ? cards : [])),
    moves: moves.slice(0, at + 1).map(({ move }) => move),
  });
  const keys = moves.map((each, at) => (each.is_choice ? JSON.stringify(asked(at)) : ""));
  const next = keys.findLastIndex((key) => key && !prices[key]);
  const [key, move] = [keys[next], moves[next]?.move];
  useEffect(() => {
    if (!key || !move) return;
    let isWanted = true;
    analysed({ ...asked(next), rules }, () => isWanted).then(
      (advice) => setPrices((known) => ({ ...known, [key]: priceOf(advice, move) })),
      () => {}, // the advice in sight says what is wrong, and the next move asks again
    );
    return () => {
      isWanted = false;
    };
  }, [key, moves.length]);
  return keys.map((each) => prices[each]);
}
