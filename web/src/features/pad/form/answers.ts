import type { Form, Question } from "../../../backend";
import type { DealDraft } from "../entries";

type Typed = DealDraft["counts"];
export interface Cell {
  item: string;
  seat: number;
}

export const sum = (numbers: (number | null)[]): number =>
  numbers.reduce<number>((total, each) => total + (each ?? 0), 0);

/** Fills in the counts that follow from the rest: the last one, or noughts once all are taken. */
export function filledIn(typed: (number | null)[], all: number): (number | null)[] {
  const left = all - sum(typed);
  const isLast = typed.filter((count) => count === null).length === 1;
  return left === 0 || (isLast && left > 0) ? typed.map((count) => count ?? left) : typed;
}

export const answerTo = (question: Question, typed: Typed, seats: number): (number | null)[] =>
  filledIn(typed[question.item] ?? Array(seats).fill(null), question.all);

/** Whether several players can be tied for the thing that is asked about. */
export const isShared = ({ kind }: Question): boolean => kind === "most_of_a_suit";

export const seatsWith = (answer: (number | null)[] = []): number[] =>
  answer.flatMap((count, seat) => (count ? [seat] : []));

/** Gives a single thing to `seat`. If it can be shared, a second tap takes the first back. */
export function afterPick(question: Question, answer: (number | null)[], seat: number) {
  if (!isShared(question)) return answer.map((_, each) => +(each === seat));
  const picked = answer.map((count, each) => +(each === seat ? !count : Boolean(count)));
  return sum(picked) ? picked : answer.map(() => null);
}

/** Moves the keypad on from `last`: along a row that does not add up, or to the next empty cell. */
export function nextCell(form: Form, typed: Typed, seats: number, last?: Cell): Cell | null {
  const counted = form.counts.filter(({ all }) => all > 1);
  const first = Math.max(
    counted.findIndex(({ item }) => item === last?.item),
    0,
  );
  for (const question of [...counted.slice(first), ...counted.slice(0, first)]) {
    const { item, all } = question;
    const answer = answerTo(question, typed, seats);
    const from = last?.item === item ? last.seat + 1 : 0;
    const inTurn = answer.map((_, step) => (from + step) % seats);
    const gap = inTurn.find((seat) => answer[seat] === null);
    if (gap !== undefined) return { item, seat: gap };
    if (last?.item === item && sum(answer) !== all) return { item, seat: from % seats };
  }
  return null;
}
