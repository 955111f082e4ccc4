// Changes to a position that need no rules: its hands, and the lines that have been tried.
import { isCard } from "../../shared/cards/notation";
import type { Study } from "../coach/study";

const MOST_OTHER_LINES = 5;

export const emptyStudy = (rules: string, players?: number): Study => ({
  ...{ rules, players, seat: 0, declarer: 0 },
  ...{ hands: [], moves: [], lines: [], at: 0 },
});

/** Gives that seat these cards, which nobody else then has. */
export function withHand(study: Study, seat: number, cards: string[]): Study {
  const hands = Array.from({ length: Math.max(study.hands.length, seat + 1) }, (_, each) =>
    each === seat ? cards : (study.hands[each] ?? []).filter((card) => !cards.includes(card)),
  );
  return { ...study, hands };
}

/** The index of the first move at which two lines differ. */
export function fork(one: string[], other: string[]): number {
  const place = one.findIndex((move, index) => move !== other[index]);
  return place < 0 ? one.length : place;
}

/** Follows another line. The one that is left is kept, unless it was just one move longer. */
export function onLine(study: Study, moves: string[], at: number): Study {
  const isWorthKeeping = study.moves.length > fork(study.moves, moves) + 1;
  const lines = [
    ...study.lines.filter((each) => each !== moves),
    ...(isWorthKeeping ? [study.moves] : []),
  ];
  const longest = [...lines].sort((a, b) => b.length - a.length).slice(0, MOST_OTHER_LINES);
  return { ...study, moves, at, lines: lines.filter((each) => longest.includes(each)) };
}

export function withMove(study: Study, at: number, move: string): Study {
  const begun = [...study.moves.slice(0, at), move];
  const known = [study.moves, ...study.lines].find((each) => fork(begun, each) > at);
  return known === study.moves ? { ...study, at: at + 1 } : onLine(study, known ?? begun, at + 1);
}

/**
 * Takes the line's last move for a correction of a longer line, and goes on as that one did. A card
 * that came later there changes places with the wrong one.
 */
export function asCorrection(study: Study): Study | undefined {
  const at = study.moves.length - 1;
  const wrong = study.lines.findLast((each) => fork(each, study.moves) === at);
  const [was, is = ""] = [wrong?.[at], study.moves[at]];
  if (!wrong || !was) return undefined;
  const later = wrong
    .slice(at + 1)
    .map((move) => (move === is && isCard(is) && isCard(was) ? was : move));
  const moves = [...study.moves, ...later];
  return { ...study, moves, at: moves.length, lines: study.lines.filter((each) => each !== wrong) };
}
