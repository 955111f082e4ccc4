// Rules being edited. A draft may be unplayable; only the server can say, and nothing is lost by it.
import {
  CONTRACT_OPTIONS,
  type DOUBLING_OPTIONS,
  type GAME_OPTIONS,
  LAYOUT_OPTIONS,
  TRICK_OPTIONS,
} from "../../../generated/options";
import type { RulesPage } from "../../backend";
import type { Text } from "../../shared/i18n";

export type Value = string | number | boolean;

/** A key that takes one of a few values, the default first. */
export interface Option {
  key: string;
  values: readonly Value[];
  /** The key without which it means nothing. */
  needs: string | null;
}

/** Any of them may be missing, from rules that leave it out or a draft that is older than it. */
type Chosen<Table extends readonly Option[]> = {
  [Each in Table[number] as Each["key"]]?: Each["values"][number];
};

const IN_CONTRACTS = [...CONTRACT_OPTIONS, ...TRICK_OPTIONS, ...LAYOUT_OPTIONS];

/** The keys of a rule file's contract (docs/play/rule-files.md), but for `points`. */
interface ContractKeys extends Chosen<typeof IN_CONTRACTS> {
  name?: Text;
  advice?: Text;
  combines?: string[];
  factor?: number;
  must_shed?: string[];
  sweep?: { own: number; others: number } | false;
  places?: number[];
}

type ContractData = ContractKeys & { points?: Record<string, number> };

interface GameKeys extends Chosen<typeof GAME_OPTIONS> {
  deck: NonNullable<Chosen<typeof GAME_OPTIONS>["deck"]>;
  version: number;
  name: Text;
  summary: Text;
  players: number[];
  default_players?: number;
  remove: Record<string, string[]>;
  first_declarer?: string;
  rounds: number;
  doubling: Chosen<typeof DOUBLING_OPTIONS> & { owed: number };
}

type Deck = GameKeys["deck"];

interface CountData {
  deck?: Deck;
  contracts?: Record<string, ContractData>;
}

export interface RuleData extends GameKeys {
  id?: string;
  play: string[];
  contracts: Record<string, ContractData>;
  with_players?: Record<string, CountData>;
}

export interface DraftContract extends ContractKeys {
  id: string;
  /** A list, since an object would move a key like "7" to the front while it is being edited. */
  points: [key: string, points: number][];
  /** By number of players, what differs. */
  with_players?: Record<string, Partial<DraftContract>>;
}

/** A line of the list of contracts. One that is played twice has two. */
export interface Slot {
  key: number;
  id: string;
  isOn: boolean;
}

export type Facts = Pick<RulesPage, "players" | "default_players" | "deal_counts"> &
  Partial<Pick<RulesPage, "lengths">>;

export interface Draft extends GameKeys {
  key: string;
  /** By number of players, where it is not `deck`. */
  decks?: Record<string, Deck | undefined>;
  /** By number of players, parts of salads that a file has for that number alone. */
  only_with?: Record<string, DraftContract[]>;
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

/** What a contract's missing keys mean, as a file would spell it. */
const UNSAID = {
  ...Object.fromEntries(IN_CONTRACTS.map(({ key, values }) => [key, values[0]])),
  name: "",
  advice: "",
  factor: 1,
  must_shed: [],
  sweep: false,
};

/** Whether an option means anything beside these other keys. */
export function applies({ needs }: Option, keys: object): boolean {
  const needed = needs ? (keys as Record<string, unknown>)[needs] : true;
  return !!needed && needed !== "none";
}

/** The keys of `changed` whose values are not those of `usual`. */
function differences<T extends object>(usual: T, changed: Partial<T>): Partial<T> {
  const known: Record<string, unknown> = { ...UNSAID, ...usual };
  const differs = ([key, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(known[key]);
  return Object.fromEntries(Object.entries(changed).filter(differs)) as Partial<T>;
}

/** Without the keys whose values are missing or empty tables. */
const withoutBlanks = <T>(entries: [key: string | number, value: T | undefined][]) =>
  Object.fromEntries(
    entries.filter(([, value]) => ![undefined, "{}"].includes(JSON.stringify(value))),
  ) as Record<string, T>;

export function toDraft(key: string, data: RuleData, facts: Facts | null): Draft {
  const { id: _, play, contracts, with_players = {}, ...keys } = data;
  const idle = Object.keys(contracts).filter((id) => !play.includes(id));
  const byCount = <T>(pick: (count: CountData) => T | undefined) =>
    withoutBlanks(Object.entries(with_players).map(([count, own]) => [count, pick(own)]));
  const listed = ({ points, ...rest }: ContractData = {}) =>
    points ? { ...rest, points: Object.entries(points) } : rest;
  return {
    ...keys,
    key,
    facts,
    decks: byCount((own) => own.deck),
    only_with: byCount((own) =>
      Object.entries(own.contracts ?? {})
        .filter(([id]) => !Object.hasOwn(contracts, id))
        .map(([id, contract]) => ({ points: [], ...listed(contract), id })),
    ),
    slots: [...play, ...idle].map((id, place) => ({ key: place, id, isOn: place < play.length })),
    contracts: Object.entries(contracts).map(([id, contract]) => ({
      points: [],
      ...listed(contract),
      id,
      with_players: byCount((own) => listed(own.contracts?.[id])),
    })),
  };
}

/** What is said of a number of players that is switched off stays in the draft only. */
export function toRuleData(draft: Draft): RuleData {
  const { key: _key, facts: _facts, slots, contracts, decks, only_with, ...keys } = draft;
  const { players, default_players } = draft;
  const removed = (count: number) =>
    draft.remove[count]?.length ? draft.remove[count] : undefined;
  const countData = (count: number): CountData => {
    const changes = contracts.map((each): [string, ContractData] => [
      each.id,
      differences(contractData(each), contractData(contractFor(each, count))),
    ]);
    const own = { ...withoutBlanks(changes), ...byId(only_with?.[count] ?? []) };
    return { deck: decks?.[count], contracts: Object.keys(own).length ? own : undefined };
  };
  const with_players = withoutBlanks(players.map((count) => [count, countData(count)]));
  return {
    ...keys,
    name: trimmed(draft.name),
    summary: trimmed(draft.summary),
    default_players: players.find((count) => count === default_players),
    remove: withoutBlanks(players.map((each) => [each, removed(each)])),
    play: slots.filter((slot) => slot.isOn).map((slot) => slot.id),
    contracts: byId(contracts),
    with_players: Object.keys(with_players).length ? with_players : undefined,
  };
}

const byId = (contracts: DraftContract[]) =>
  Object.fromEntries(contracts.map((each) => [each.id, contractData(each)]));

const trimmed = (text: Text = "") => (typeof text === "string" ? text.trim() : text);

/** Options that hang on one that is switched off stay in the draft, and out of the rules. */
function contractData(contract: DraftContract): ContractData {
  const { id: _id, with_players: _counts, points, ...keys } = contract;
  const lapsed = IN_CONTRACTS.filter((option) => option.key in keys && !applies(option, keys));
  return {
    ...keys,
    ...Object.fromEntries(lapsed.map(({ key, values }) => [key, values[0]])),
    name: trimmed(keys.name),
    advice: trimmed(keys.advice),
    points: keys.places ? undefined : Object.fromEntries(points),
  };
}

/** The contract as it is with that many players, or else as it usually is. */
export const contractFor = (contract: DraftContract, count?: number): DraftContract => ({
  ...contract,
  ...(count && contract.with_players?.[count]),
});

/** The deck, players and contracts that the controls for that many players go by. */
export function draftFor(draft: Draft, count?: number): Draft {
  if (!count) return draft;
  const contracts = [...draft.contracts, ...(draft.only_with?.[count] ?? [])];
  return { ...draft, contracts, players: [count], deck: draft.decks?.[count] ?? draft.deck };
}

/** The numbers of players with which a contract is different. */
export const differingCounts = (draft: Draft, { with_players }: DraftContract): number[] =>
  draft.players.filter((count) => Object.keys(with_players?.[count] ?? {}).length);

/** The change to a contract that makes `change` hold with that many players alone. */
export function forCount(contract: DraftContract, count: number, change: Partial<DraftContract>) {
  const own = differences(contract, { ...contract.with_players?.[count], ...change });
  return { with_players: { ...contract.with_players, [count]: own } };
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
