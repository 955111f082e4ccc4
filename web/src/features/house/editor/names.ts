import type { Message } from "../../../backend";
import { RANKS, SUITS_SHOWN } from "../../../shared/cards/notation";
import { capitalised, describe, inLanguage, t } from "../../../shared/i18n";
import { labelOf } from "../../../shared/i18n/fields";
import type { Draft, DraftContract } from "../draft";

const TRICK_KEYS = ["trick", "first_trick", "second_last_trick", "last_trick"] as const;

export const MOST_OF_A_SUIT = "most_of_a_suit";

export const contractName = ({ id, name }: DraftContract): string =>
  inLanguage(name).trim() || capitalised(id.replaceAll("_", " "));

/** The part of a draft that a refusal is about. */
export interface Fault {
  /** This is the first key of the refusal's path, past any `with_players`. */
  key: string;
  contract?: DraftContract;
  /** It is set if the fault comes up only with that many players. */
  count?: number;
}

const isCount = ({ code }: Message) => code === "where.players";

const pathOf = (problem?: Message) => String(problem?.where?.at(-1)?.params.key);

/** Reads a refusal's path, such as `contracts.salad.factor` or `with_players.5.remove`. */
export function faultOf(draft: Draft, problem?: Message): Fault {
  const [, count, key = "", id] =
    /^(?:with_players\.(\d+)\.?)?(\w*)\.?([\w-]*)/.exec(pathOf(problem)) ?? [];
  const contract = draft.contracts.find((each) => key === "contracts" && each.id === id);
  const checkedWith = problem?.where?.find(isCount)?.params.players ?? problem?.params.players;
  return { key, contract, count: Number(count ?? checkedWith) || undefined };
}

/** Puts a refusal into the editor's words, since Python words it for a rule file. */
export function describeFault(draft: Draft, problem: Message): string {
  const path = pathOf(problem);
  const { contract: faulty, count } = faultOf(draft, problem);
  const named = (id: unknown) => {
    const contract = draft.contracts.find((each) => each.id === id);
    return contract ? contractName(contract) : id;
  };
  const params = { ...problem.params };
  if (params.entry) params.entry = keyName(String(params.entry));
  if (params.loop) params.loop = String(params.loop).replace(/[\w-]+/g, (id) => String(named(id)));
  if (params.other) params.other = t(labelOf(String(params.other)) ?? "house.more");
  if (problem.code === "rules.layout_in_salad") params.value = named(params.value);
  if (problem.code === "rules.not_in_deck") params.value = keyName(String(params.value));
  const scored = path.match(/\.points\.(\w+)$/)?.[1];
  const isNamedAlready = scored && problem.code === "rules.not_in_deck";
  const where = scored ? [] : problem.where?.filter((place) => !isCount(place));
  const text = describe({ ...problem, params, where });
  const owner = [
    faulty && contractName(faulty),
    count && !params.players && t("house.with_players", { players: count }),
  ];
  const parts = [
    owner.filter(Boolean).join(", "),
    scored && !isNamedAlready && keyName(scored),
    text,
  ];
  return capitalised(parts.filter(Boolean).join(t("list.colon")));
}

/** Names a key of `points`, such as "Each heart" for H. */
export function keyName(key: string): string {
  const named = ([...TRICK_KEYS, MOST_OF_A_SUIT] as const).find((each) => each === key);
  if (named) return capitalised(t(`price.${named}`));
  if (key.startsWith("trick_")) return capitalised(t("price.nth_trick", { key: key.slice(6) }));
  if (key.length === 2) return capitalised(t("price.card", { key }));
  return capitalised(t(RANKS.includes(key) ? "price.rank" : "price.suit", { key }));
}

export type KeyGroup = "tricks" | "suits" | "ranks" | "ravage" | "cards" | "numbered";

/** Lists the deck's ranks, the highest first. */
export const ranksOf = (draft: Draft): string[] => [...RANKS.slice(-draft.deck / 4)].reverse();

export function keysOf(draft: Draft, group: KeyGroup): string[] {
  const mostTricks = Math.floor(draft.deck / Math.min(...draft.players));
  return {
    tricks: [...TRICK_KEYS],
    suits: [...SUITS_SHOWN],
    ranks: ranksOf(draft),
    ravage: [MOST_OF_A_SUIT],
    cards: [...SUITS_SHOWN].flatMap((suit) => ranksOf(draft).map((rank) => rank + suit)),
    numbered: Array.from({ length: mostTricks }, (_, place) => `trick_${place + 1}`),
  }[group];
}
