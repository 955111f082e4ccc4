// What the editor calls the things in a draft.
import type { Message } from "../backend";
import { RANKS, SUITS_SHOWN } from "../cards/notation";
import { capitalised, describe, inLanguage, t } from "../i18n";
import { labelOf } from "../i18n/fields";
import type { Draft, DraftContract } from "./draft";

const TRICK_KEYS = ["trick", "first_trick", "second_last_trick", "last_trick"] as const;

export const contractName = ({ id, name }: DraftContract): string =>
  inLanguage(name).trim() || capitalised(id.replaceAll("_", " "));

/** The contract that a refusal's key, such as `contracts.salad.factor`, lies in. */
export function faultyContract(draft: Draft, problem?: Message): DraftContract | undefined {
  const [table, id] = String(problem?.where?.at(-1)?.params.key).split(".");
  return table === "contracts" ? draft.contracts.find((each) => each.id === id) : undefined;
}

/** A refusal in the editor's words, where the server's are a rule file's. */
export function describeFault(draft: Draft, problem: Message): string {
  const path = String(problem.where?.at(-1)?.params.key);
  const faulty = faultyContract(draft, problem);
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
  const text = describe({ ...problem, params, where: scored ? [] : problem.where });
  return [faulty && contractName(faulty), scored && !isNamedAlready && keyName(scored), text]
    .filter(Boolean)
    .join(t("list.colon"));
}

/** A key of `points` in words. */
export function keyName(key: string): string {
  const named = TRICK_KEYS.find((each) => each === key);
  if (named) return capitalised(t(`price.${named}`));
  if (key.startsWith("trick_")) return capitalised(t("price.nth_trick", { key: key.slice(6) }));
  if (key.length === 2) return capitalised(t("price.card", { key }));
  return capitalised(t(RANKS.includes(key) ? "price.rank" : "price.suit", { key }));
}

export type KeyGroup = "tricks" | "suits" | "ranks" | "cards" | "numbered";

/** The deck's ranks, the highest first. */
export const ranksOf = (draft: Draft): string[] => [...RANKS.slice(-draft.deck / 4)].reverse();

export function keysOf(draft: Draft, group: KeyGroup): string[] {
  const mostTricks = Math.floor(draft.deck / Math.min(6, ...draft.players));
  return {
    tricks: [...TRICK_KEYS],
    suits: [...SUITS_SHOWN],
    ranks: ranksOf(draft),
    cards: [...SUITS_SHOWN].flatMap((suit) => ranksOf(draft).map((rank) => rank + suit)),
    numbered: Array.from({ length: mostTricks }, (_, place) => `trick_${place + 1}`),
  }[group];
}
