// What the server sends. docs/http.md describes each field.
import type { Message } from "../i18n";

export type KeyKind =
  | "card"
  | "rank"
  | "suit"
  | "trick"
  | "first_trick"
  | "second_last_trick"
  | "last_trick"
  | "nth_trick";

export interface Taken {
  item: string;
  kind: KeyKind;
  count: number;
  points: number;
  cards?: string[];
}

export interface Play {
  seat: number;
  card: string;
}

export interface FinishedTrick {
  plays: Play[];
  winner: number;
}

export interface LayoutRow {
  suit: string;
  ranks: string;
  laid: string;
  open: string;
}

export interface DealState {
  index: number;
  declarer: number;
  contract: string | null;
  phase: "contract" | "rank" | "trumps" | "doubling" | "tricks" | "layout";
  start_rank: string | null;
  trumps: string | null;
  doubles: [by: number, of: number][];
  owed: number[];
  unused: string[][];
  hand_size: number;
  cards_left: number[];
  points: number[];
  taken: Taken[][];
  tricks: {
    current: Play[];
    heading: string | null;
    last: FinishedTrick | null;
    won: number[];
  } | null;
  layout: { rows: LayoutRow[]; out: number[]; after_ace: boolean } | null;
}

export interface Tally {
  taken: Taken[][];
  sweeper: number | null;
  raw: number[];
  settlements: { by: number; of: number; points: number }[];
  scores: number[];
}

export interface DealResult extends Tally {
  declarer: number;
  contract: string;
  out: number[] | null;
}

export interface Position {
  seq: number;
  seat: number | null;
  turn: number | null;
  hand: string[];
  legal_moves: string[];
  refusals: Record<string, Message>;
  last_choice: number | null;
  commitment: string | null;
  totals: number[];
  is_over: boolean;
  winners: number[];
  deal: DealState;
  bots: BotStatus;
}

export type BotStatus = "ready" | "warming" | "unavailable";

export interface Bots {
  levels: string[];
  status: BotStatus;
}

export interface Player {
  name: string;
  bot: string | null;
}

/** Why a table is not an ordinary one. */
export interface Occasion {
  kind: "lesson" | "practice" | "daily" | "challenge";
  contest: string | null;
  origin: { review: string; deal: number; index: number; score: number | null } | null;
}

export interface TableState extends Position {
  id: string;
  rules: string;
  direction: "clockwise" | "anticlockwise";
  winner: "highest" | "lowest";
  order: "fixed" | "choice";
  play: string[];
  deal_count: number;
  players: Player[];
  occasion: Occasion | null;
  first_seq: number;
  cut: { seat: number; rank: string }[][];
  deals: DealResult[];
}

export interface WaitingState extends Pick<TableState, "id" | "seq" | "seat" | "players"> {
  deal: null;
}

export interface Company {
  seat: number | null;
  players: (Player & { is_open: boolean; is_held: boolean; is_connected: boolean })[];
  watchers: number;
  is_shared: boolean;
  host: number | null;
  code: string | null;
  seating: number;
  turn_seconds: number | null;
  challenge: string | null;
  allows_hints: boolean;
  has_hints: boolean;
  clock: { seq: number; seconds: number } | null;
  take_back: { seat: number; seq: number; move: string; awaited: number[] } | null;
  rematch: string | null;
}

export interface ChatLine {
  id: number;
  kind: "said" | "host" | "held" | "left" | "returned" | "refused" | "hints_on" | "hints_off";
  seat: number | null;
  name: string;
  text: string;
}

export interface TakeBackMessage {
  type: "take_back";
  seq: number;
  seat: number;
  state: Position;
}

export interface MoveMessage {
  type: "move";
  seq: number;
  seat: number;
  move: string;
  by: "bot" | "stand_in" | "timer" | null;
  state: Position;
  ended?: { hand: string[]; deal: DealState; result: DealResult };
}

export type GameMessage =
  MoveMessage | TakeBackMessage | { type: "state"; seq: number; state: TableState | WaitingState };

export type LiveMessage =
  | GameMessage
  | { type: "company"; company: Company }
  | { type: "chat"; lines: ChatLine[]; is_past: boolean };

export interface SavedGame {
  id: string;
  seat: number;
  token: string;
  rules: string;
  rules_name: Record<string, string>;
  players: string[];
  people: number[];
  occasion?: Occasion["kind"] | null;
  is_waiting: boolean;
  deals_done: number;
  deal_count: number;
  totals: number[];
  winners: number[];
  played_at: number;
  /** What is stored of it cannot be read, so the rest says nothing. */
  is_damaged?: boolean;
}

export interface Price {
  key: string;
  label: string;
  short: string;
  points: number;
}

export interface ContractPage {
  id: string;
  name: string;
  kind: "tricks" | "layout";
  times: number;
  goal: string;
  prices: Price[];
  details: string[];
  advice: string;
  totals: Record<string, number>;
  picture: string[];
}

export interface Section {
  id: string;
  title: string;
  paragraphs: string[];
  example: { cards: string[]; marked: string[]; caption: string } | null;
}

export interface RulesPage {
  id: string;
  name: string;
  summary: string;
  players: number[];
  default_players: number;
  deal_counts: Record<string, number>;
  sections: Section[];
  contracts: ContractPage[];
  rulings: string[];
}
