// What the server sends of a pad. docs/http.md describes each field.
import type { KeyKind, SavedGame, Tally } from "../api/types";

export interface Played {
  contract: string;
  declarer: number;
  counts: Record<string, number[]>;
  order: number[];
  doubles: [by: number, of: number][];
}

export interface FreeEntry {
  name: string;
  points: number[];
}

export type Entry = Played | FreeEntry;

export interface Turn {
  index: number;
  dealer: number;
  declarer: number;
  is_declarer_free: boolean;
  choices: string[];
  compulsory: number[];
}

export type DealRow = { kind: "deal" } & Turn & Played & Tally;
export type Row =
  | DealRow
  | ({ kind: "gap"; scores: number[] } & Turn)
  | ({ kind: "free"; id: string; scores: number[] } & FreeEntry);

export interface Question {
  item: string;
  kind: KeyKind;
  all: number;
  /** Cards of this rank or suit that are asked about on their own. */
  apart?: string[];
}

export interface Form {
  counts: Question[];
  places: number;
  /** Seats are counted on from the declarer. */
  doubles: { by: number; of: number; only_back: boolean }[];
}

/** One number of the rule file. */
export interface Price {
  item: string;
  kind: KeyKind | "place";
  points: number;
}

/** What is left out stays as it is. */
export interface PadChanges {
  is_ended?: boolean;
  players?: { id: number; name: string }[];
  first_declarer?: number;
  points?: Record<string, number>;
}

export interface PadState {
  id: string;
  rev: number;
  created_at: number;
  players: string[];
  /** By seat, the seat that each player began in. */
  player_ids: number[];
  first_declarer: number | null;
  points: Price[];
  /** Counts the changes of players, points and pens. */
  fixes: number;
  winner: "highest" | "lowest";
  order: "fixed" | "choice";
  direction: "clockwise" | "anticlockwise";
  deck: number;
  removed: string[];
  play: string[];
  deal_count: number;
  forms: Record<string, Form>;
  deals: Row[];
  to_come: Turn[];
  unused: string[][] | null;
  totals: number[];
  is_over: boolean;
  is_ended: boolean;
  winners: number[];
}

export interface Career {
  name: string;
  games: number;
  wins: number;
  averages: Record<string, number>;
}

export type SavedPad = Pick<
  SavedGame,
  "id" | "token" | "rules_name" | "players" | "deals_done" | "deal_count" | "winners" | "played_at"
>;
