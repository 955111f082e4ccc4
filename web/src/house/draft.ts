// Rules being edited. A draft may be unplayable; only the server can say, and nothing is lost by it.
import type { RulesPage } from "../backend";
import type { Text } from "../i18n";

/** The keys of a rule file's contract (docs/rule-files.md), but for `points`. */
interface ContractOptions {
  name?: Text;
  advice?: Text;
  double_declarer_only?: boolean;
  combines?: string[];
  factor?: number;
  no_lead?: string;
  no_lead_until?: "nothing_else" | "discarded";
  must_shed?: string[];
  sweep_reverses?: boolean;
  trumps?: string;
  must_trump?: boolean;
  must_overtrump?: boolean;
  places?: number[];
  start?: string;
  ace?: "high" | "low";
  after_ace?: "nothing" | "one_more" | "run";
}

interface GameOptions {
  version: number;
  name: Text;
  summary: Text;
  deck: number;
  players: number[];
  default_players?: number;
  remove: Record<string, string[]>;
  direction: "clockwise" | "anticlockwise";
  winner: "highest" | "lowest";
  order: "fixed" | "choice";
  declarer: "each_deal" | "blocks";
  rounds: number;
  doubling: { who: "off" | "declarer" | "anyone"; back: boolean; owed: number };
}

export interface RuleData extends GameOptions {
  id?: string;
  play: string[];
  contracts: Record<string, ContractOptions & { points?: Record<string, number> }>;
}

export interface DraftContract extends ContractOptions {
  id: string;
  /** A list, since an object would move a key like "7" to the front while it is being edited. */
  points: [key: string, points: number][];
}

/** A line of the list of contracts. One that is played twice has two. */
export interface Slot {
  key: number;
  id: string;
  isOn: boolean;
}

export type Facts = Pick<RulesPage, "players" | "default_players" | "deal_counts"> &
  Partial<Pick<RulesPage, "lengths">>;

export interface Draft extends GameOptions {
  key: string;
  contracts: DraftContract[];
  slots: Slot[];
  /** From the last check; null if that found a fault. */
  facts: Facts | null;
}

export type ContractKind = "tricks" | "salad" | "layout";

export function kindOf(contract: DraftContract): ContractKind {
  if (contract.places) return "layout";
  return contract.combines ? "salad" : "tricks";
}

export function toDraft(key: string, data: RuleData, facts: Facts | null): Draft {
  const { id: _, play, contracts, ...options } = data;
  const idle = Object.keys(contracts).filter((id) => !play.includes(id));
  return {
    ...options,
    key,
    facts,
    slots: [...play, ...idle].map((id, place) => ({ key: place, id, isOn: place < play.length })),
    contracts: Object.entries(contracts).map(([id, contract]) => ({
      ...contract,
      id,
      points: Object.entries(contract.points ?? {}),
    })),
  };
}

export function toRuleData(draft: Draft): RuleData {
  const { key: _key, facts: _facts, slots, contracts, ...options } = draft;
  const isAllowed = (count: unknown) => draft.players.includes(Number(count));
  return {
    ...options,
    name: trimmed(draft.name),
    default_players: isAllowed(draft.default_players) ? draft.default_players : undefined,
    remove: Object.fromEntries(
      Object.entries(draft.remove).filter(([count, cards]) => isAllowed(count) && cards.length),
    ),
    play: slots.filter((slot) => slot.isOn).map((slot) => slot.id),
    contracts: Object.fromEntries(contracts.map((each) => [each.id, contractData(each)])),
  };
}

const trimmed = (text: Text = "") => (typeof text === "string" ? text.trim() : text);

/** Options that hang on one that is switched off stay in the draft, and out of the rules. */
function contractData({ id: _, points, ...options }: DraftContract): RuleData["contracts"][string] {
  const data = { ...options, name: trimmed(options.name) };
  if (data.places) return data;
  if (!data.trumps) data.must_trump = data.must_overtrump = undefined;
  if (!data.no_lead) data.no_lead_until = undefined;
  return { ...data, points: Object.fromEntries(points) };
}

/** With a value that is bad for whoever takes it, so that a new contract works at once. */
export function withNewContract(draft: Draft, kind: ContractKind, name: string): Draft {
  const taken = draft.contracts.map(({ id }) => id);
  let number = 1;
  while (taken.includes(`own_${number}`)) number++;
  const id = `own_${number}`;
  const sign = draft.winner === "highest" ? 1 : -1;
  const parts = draft.contracts.filter(
    (each) => kindOf(each) === "tricks" && draft.slots.some((s) => s.id === each.id && s.isOn),
  );
  const starts: Record<ContractKind, Partial<DraftContract>> = {
    tricks: { points: [["J", -10 * sign]] },
    salad: { combines: parts.map((part) => part.id) },
    layout: { places: [100 * sign, 50 * sign] },
  };
  const contracts = [...draft.contracts, { id, name, points: [], ...starts[kind] }];
  return { ...draft, contracts, slots: [...draft.slots, newSlot(draft, id)] };
}

export function withRepeat(draft: Draft, slot: Slot): Draft {
  const slots = [...draft.slots];
  slots.splice(slots.indexOf(slot) + 1, 0, newSlot(draft, slot.id));
  return { ...draft, slots };
}

/** The contract itself goes with its last line, out of the salads too. */
export function withoutSlot(draft: Draft, slot: Slot): Draft {
  const slots = draft.slots.filter((each) => each !== slot);
  if (slots.some(({ id }) => id === slot.id)) return { ...draft, slots };
  const contracts = draft.contracts
    .filter(({ id }) => id !== slot.id)
    .map((each) => ({ ...each, combines: each.combines?.filter((id) => id !== slot.id) }));
  return { ...draft, slots, contracts };
}

export function withSlotMoved(draft: Draft, slot: Slot, step: number): Draft {
  const slots = draft.slots.filter((each) => each !== slot);
  slots.splice(Math.max(draft.slots.indexOf(slot) + step, 0), 0, slot);
  return { ...draft, slots };
}

export function withContract(draft: Draft, id: string, change: Partial<DraftContract>): Draft {
  const contracts = draft.contracts.map((each) => (each.id === id ? { ...each, ...change } : each));
  return { ...draft, contracts };
}

/** The list with the item in it or out of it. */
export const toggled = <T>(list: T[], item: T, isIn: boolean): T[] => [
  ...list.filter((each) => each !== item),
  ...(isIn ? [item] : []),
];

const newSlot = (draft: Draft, id: string): Slot => ({
  key: Math.max(-1, ...draft.slots.map(({ key }) => key)) + 1,
  id,
  isOn: true,
});
