/** `place` is a seat, then a deal, then a move of it. */
export const reviewPath = (id: string, ...place: number[]): string =>
  ["/review", id, ...place].join("/");

/** Added to a review's path, it shows the best move at once. */
export const ANSWER = "#answer";
