// What the coach sends. docs/http.md describes each field.
import type { DealState, Player } from "../api/types";
import type { Message, Text } from "../i18n";

export interface Option {
  move: string;
  points: number;
  cost: number;
}

export interface Advice {
  best: string;
  options: Option[];
  reason: Message;
}

export interface Decision extends Advice {
  index: number;
  seat: number;
  move: string;
  cost: number;
  is_mistake: boolean;
}

export interface Summary {
  decisions: number;
  mistakes: number;
  costliest: (Decision & { deal: number })[];
  lost_by_contract: Record<string, number>;
  result: number;
  cards: number;
  play: number;
  rest: number;
}

export interface Review {
  id: string;
  seat: number;
  players: Player[];
  winner: "highest" | "lowest";
  is_table: boolean;
  is_done: boolean;
  deals: { contract: string | null; score: number | null; lost: number | null; mistakes: number }[];
  summary: Summary;
}

export interface OpenDeal {
  hands: string[][];
  moves: { seat: number; move: string }[];
  positions: DealState[];
  decisions: Decision[] | null;
}

export interface Contest {
  id: string;
  kind: "daily" | "challenge";
  rules_name: Text;
  winner: "highest" | "lowest";
  deal_count: number;
  closes_at: number | null;
  setter: { name: string; total: number } | null;
  own: { table: string; is_over: boolean } | null;
  finished: number;
  results: { name: string; total: number; is_own: boolean }[] | null;
}
