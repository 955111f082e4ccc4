// How long each thing stays on the table.
import type { StartedTable } from "../../../backend";

/** These are in milliseconds, at normal speed. */
export const PAUSES = {
  glide: 220,
  think: 140,
  thinkAtLayout: 320,
  call: 500,
  trick: 1000,
  king: 1600,
  collect: 180,
  banner: 1200,
  /** This is for the banner of a contract that is new to the reader. */
  briefing: 4000,
  claim: 1700,
  cut: 1900,
  deal: 400,
  /** This shows the layout as it ended. A last trick has had its own pause. */
  dealEnd: 700,
  forcedCard: 250,
  forcedPass: 750,
  timeout: 900,
  takeBack: 1300,
};

/** Bots take longer at the layout, which has no pause between rounds and is harder to follow. */
export function thinkingTime({ deal }: StartedTable): number {
  if (deal.layout) return PAUSES.thinkAtLayout;
  const isLastTrick = deal.tricks && deal.cards_left.every((left) => left <= 1);
  return isLastTrick ? 0 : PAUSES.think;
}
