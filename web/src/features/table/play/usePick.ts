import { useLayoutEffect, useState } from "preact/hooks";
import type { Message } from "../../../backend";
import { isCard } from "../../../shared/cards/notation";
import { settings } from "../../../shared/settings";
import { shakeInHand } from "../playback/motion";
import type { Scene, ShownTable } from "../playback/scene";

/** A card that waits for its confirming tap or, if it was picked early, for its player's turn. */
interface Pick {
  card: string;
  isEarly: boolean;
  /** The position in which it was picked. */
  seq: number;
  /** It was dragged, which needs no confirming. */
  isSure: boolean;
}

export interface Picking {
  pick: Pick | null;
  /** Plays a move, picks it, lets it go again, or refuses it. */
  choose(move: string, isSure?: boolean): void;
}

export function usePick(
  { table, isReady, moment, problem }: Scene<ShownTable>,
  mayPickEarly: boolean,
  play: (move: string) => void,
  onRefuse: (reason: Message) => void,
): Picking {
  const [last, setLast] = useState<Pick | null>(null);
  const { seq, hand, legal_moves: moves, deal } = table;
  const isOurTurn = isReady && moves.length > 0;
  const isCardPlay = deal.tricks !== null || deal.layout !== null;
  const isVoid = !isCardPlay || moment?.kind === "take_back" || moment?.kind === "summary";
  const isCurrent = last?.isEarly ? !problem : isOurTurn && last?.seq === seq;
  const pick = last && isCurrent && !isVoid && hand.includes(last.card) ? last : null;

  const refuse = (card: string, reason?: Message) => {
    shakeInHand(card);
    onRefuse(reason ?? { code: "prompt.wait", params: {} });
  };
  const take = (card: string, isSure: boolean) => {
    const waits = settings.value.confirmsCards && !isSure;
    setLast(waits ? { card, seq, isSure, isEarly: false } : null);
    if (!waits) play(card);
  };

  useLayoutEffect(() => {
    if (!pick) return setLast(null);
    // While a move of ours is on its way, the legal moves are still those from before it.
    const isDue = pick.isEarly && moves.length > 0 && (isReady || seq > pick.seq);
    if (!isDue) return;
    if (!moves.includes(pick.card)) {
      setLast(null);
      refuse(pick.card, table.refusals[pick.card]);
    } else if (isReady) take(pick.card, pick.isSure);
  }, [pick, seq, isReady, moves]);

  const choose = (move: string, isSure = false) => {
    if (!isCard(move)) return play(move);
    const isAgain = move === pick?.card;
    if (isOurTurn && moves.includes(move)) take(move, isSure || isAgain);
    else if (isOurTurn) refuse(move, table.refusals[move]);
    else if (!mayPickEarly || isVoid) refuse(move);
    else setLast(isAgain && !isSure ? null : { card: move, seq, isSure, isEarly: true });
  };
  return { pick, choose };
}
