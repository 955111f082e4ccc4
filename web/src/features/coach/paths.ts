import type { Origin } from "../../backend";

/** `place` is a seat, then a deal, then a move of it. */
export const reviewPath = (id: string, ...place: number[]): string =>
  ["/review", id, ...place].join("/");

/** Gives the path of the reviewed position that a "Try again" table began from. */
export const originPath = ({ review, deal, index }: Origin, seat: number | null): string =>
  reviewPath(review, seat ?? 0, deal, index);

/** Added to a review's path, it shows the best move at once. */
export const ANSWER = "#answer";

export const principlePath = (id: string): string => `/principles/${id}`;
export const drillPath = (id: string): string => `/drills/${id}`;
