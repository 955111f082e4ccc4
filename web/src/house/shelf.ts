// The house rules kept on this device. tests/fixtures/house-rules-v1.json holds the stored shape.
import { request } from "../api/http";
import type { RulesPage } from "../api/types";
import { language, type Message } from "../i18n";
import { navigate } from "../router";
import { settings } from "../settings";
import { SavedStore } from "../store";
import { type Draft, type Facts, type RuleData, toDraft, toRuleData } from "./draft";

interface Shelf {
  version: 1;
  drafts: Draft[];
  /** By key, when each draft was last changed or deleted. */
  changes: Record<string, number>;
}

export const shelf = new SavedStore<Shelf>("barbu.house-rules", {
  version: 1,
  drafts: [],
  changes: {},
});

export interface Checked {
  rules: RuleData;
  file: string;
  page: RulesPage;
  notes: Message[];
}

export const checkRules = (rules: unknown) =>
  request<Checked>(`/rules/check?lang=${language()}`, { body: { rules } });

export const checkFile = (file: Blob) =>
  request<Checked>(`/rules/upload?lang=${language()}`, { body: file });

export function factsOf({ players, default_players, deal_counts }: RulesPage): Facts {
  return { players, default_players, deal_counts };
}

/** Rules that are on the shelf already are not put there twice. */
export function shelve({ rules, page }: Checked): Draft {
  const key = `h${Date.now().toString(36)}`;
  const draft = toDraft(key, rules, factsOf(page));
  const content = (each: Draft) => JSON.stringify(toRuleData(each));
  const twin = shelf.value.drafts.find((each) => content(each) === content(draft));
  if (!twin) keep(key, [draft, ...shelf.value.drafts]);
  return twin ?? draft;
}

export function revise(key: string, change: (draft: Draft) => Draft): void {
  const drafts = shelf.value.drafts.map((each) => (each.key === key ? change(each) : each));
  if (JSON.stringify(drafts) !== JSON.stringify(shelf.value.drafts)) keep(key, drafts);
}

export function discard(key: string): void {
  keep(
    key,
    shelf.value.drafts.filter((each) => each.key !== key),
  );
}

function keep(changed: string, drafts: Draft[]): void {
  const { changes } = shelf.value;
  const now = Math.max(Date.now(), (changes[changed] ?? 0) + 1); // a clock can be put back
  shelf.patch({ drafts, changes: { ...changes, [changed]: now } });
}

/** Back to the home page, with these rules picked. */
export function chooseRules(id: string): void {
  settings.patch({ rules: id });
  navigate("/");
}
