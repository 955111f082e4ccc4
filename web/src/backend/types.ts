// The types of each feature's protocol.py, which `npm run types` generates, and narrower views of them.
import type * as wire from "../../generated/protocol";

export type * from "../../generated/protocol";

/** A code of the catalogues with its parameters. A refusal also says `where` the fault is. */
export type Message = wire.Message & Partial<Pick<wire.Refusal, "where">>;

/** A position once play has started, when there is always a deal. */
export type Position = wire.PositionState & { deal: wire.DealState };
export type StartedTable = wire.TableState & Position & { first_seq: number };
export type PlayEvent = (wire.MoveEvent | wire.TakeBackEvent) & { state: Position };
export type GameEvent = PlayEvent | wire.StateEvent;

/** What a hint and a reviewed decision have in common. */
export type Advice = Pick<
  wire.Hint,
  "best" | "options" | "reason" | "idea" | "cards" | "principle"
>;

export type Principle = NonNullable<wire.Hint["principle"]>;
