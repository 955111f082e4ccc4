import type { DealState } from "../../../backend";

/** Two players with a double between them. `by` doubled first. */
export interface Pair {
  by: number;
  of: number;
  isMutual: boolean;
  isOwn: boolean;
}

/** Lists each pair once, with those of the seat `own` first. */
export function doubledPairs(doubles: DealState["doubles"], own: number | null): Pair[] {
  const pairs: Pair[] = [];
  for (const [by = 0, of = 0] of doubles) {
    const answered = pairs.find((pair) => pair.by === of && pair.of === by);
    if (answered) answered.isMutual = true;
    else pairs.push({ by, of, isMutual: false, isOwn: by === own || of === own });
  }
  return pairs.sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
}
