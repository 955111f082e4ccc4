import type { FileUseCase } from "./routes";
import type { ChatEvent, GameEvent, Message, Operations, PadUpdate, RoomEvent } from "./types";

/** A seat's or a pad's token, for the use cases that need one. */
export interface WithToken {
  token?: string | null;
}

/**
 * One function for each use case, which takes that use case's arguments by their
 * Python names, and rejects with a `Refusal`. They use no `this`, so they can be passed around.
 */
export type Backend = {
  [Name in keyof Operations]: (
    ...request: ArgumentsFor<Operations[Name]["request"] & WithToken>
  ) => Promise<Name extends FileUseCase ? File : Operations[Name]["reply"]>;
} & {
  /** Gives every event after `seq`; or, at a table that may not be watched, `onlySeats`. */
  followTable(
    request: { table_id: string; seq: number; onlySeats?: boolean; screen?: Screen } & WithToken,
    listener: Listener<GameEvent | RoomEvent | ChatEvent>,
  ): Subscription;
  followPad(request: { pad_id: string }, listener: Listener<PadUpdate>): Subscription;
};

/** A shared screen that follows a table. The server picks one that has sound to be heard. */
export interface Screen {
  hasSound: boolean;
}

/** A request in which nothing is required may be left out. */
export type ArgumentsFor<Request> =
  Partial<Request> extends Request ? [request?: Request] : [request: Request];

export interface ConnectionState {
  isUp: boolean;
  /** Why it is down, if the back end said. */
  reason?: Message;
}

export interface Listener<Event> {
  onEvent(event: Event): void;
  onConnection(state: ConnectionState): void;
  /** The seat, the table or the pad is no more, and nothing else will come. */
  onGone(reason: Message): void;
}

export interface Subscription {
  /** Checks now that events still get through, because one is expected. */
  probe(): void;
  /**
   * Sends a move the quick way. True once the table has gone past `seq`. After false it may have
   * been made or not, so repeat it with `makeMove`: the `seq` keeps it from being made twice.
   */
  move?(body: { seq: number; move: string }): Promise<boolean>;
  close(): void;
}
