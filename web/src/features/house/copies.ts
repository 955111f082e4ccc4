// The server keeps a copy of each draft with the player's games, since Safari erases a site's
// storage after a week without a visit. Of two versions, the later one stays.

import { effect } from "@preact/signals";
import { backend, type DraftCopy, Refusal } from "../../backend";
import { hasServer } from "../../shared/site";
import { askToKeepStorage } from "../../shared/store";
import { type Draft, toRuleData } from "./draft";
import { draftOf, savedRules, twinOf } from "./saved";

const TYPING_PAUSE_MS = 700;

/** A draft from before times were kept is older than any change, and newer than nothing. */
const changedAt = (key: string) => savedRules.value.changes[key] ?? (draftOf(key) ? 0 : -1);

/** Exchanges changed drafts with the server. If it fails, the home page tries again later. */
export async function syncDrafts(): Promise<void> {
  if (!hasServer) return;
  try {
    const copies = await backend.listDrafts();
    for (const copy of copies.toReversed()) if (copy.changed_at > changedAt(copy.key)) take(copy);
    const keys = new Set([...savedRules.value.drafts, ...copies].map(({ key }) => key));
    for (const key of keys) {
      const copiedAt = copies.find((copy) => copy.key === key)?.changed_at ?? -1;
      if (changedAt(key) > copiedAt) await send(key);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** From now on, copies each change to the server once the typing has paused. */
export function copyChanges(): void {
  const atStart = savedRules.value;
  effect(() => {
    if (savedRules.value === atStart) return;
    const timer = setTimeout(() => {
      askToKeepStorage();
      void syncDrafts();
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
}

export const draftCopies = (): DraftCopy[] => savedRules.value.drafts.map(({ key }) => copyOf(key));

/**
 * Takes in a file's house rules, and gives how many were news. Those that were deleted here come
 * back, and those that are here under another key, as from a link, are not added again.
 */
export async function importDrafts(copies: DraftCopy[]): Promise<number> {
  await syncDrafts();
  const before = savedRules.value.drafts;
  const taken = new Set<string>();
  for (const copy of copies.toReversed()) {
    const { key, changed_at } = copy;
    const [draft] = read(copy) ?? [];
    const isHere = draftOf(key) !== undefined;
    const isKnown = isHere ? changed_at <= changedAt(key) : draft && (await twinOf(draft, before));
    if (!draft || isKnown) continue;
    // It must be later than its deletion, or the server would delete it again.
    take({ ...copy, changed_at: Math.max(changed_at, changedAt(key) + 1) });
    taken.add(key);
  }
  return taken.size;
}

function copyOf(key: string): DraftCopy {
  const draft = draftOf(key);
  return { key, draft: draft ? JSON.stringify(draft) : null, changed_at: changedAt(key) };
}

async function send(key: string): Promise<void> {
  const { key: _, ...body } = copyOf(key);
  await backend.keepDraft({ key, body }).catch((error: Refusal) => {
    if (![413, 422].includes(error.status)) throw error; // a draft that is too big holds up no other
  });
}

/** Gives a list with the copy's draft, an empty list if it was deleted, or nothing if damaged. */
function read({ key, draft }: DraftCopy): Draft[] | undefined {
  try {
    const drafts: Draft[] = draft ? [{ ...JSON.parse(draft), key }] : [];
    drafts.forEach(toRuleData);
    return drafts;
  } catch {
    return undefined;
  }
}

function take(copy: DraftCopy): void {
  const { key, changed_at } = copy;
  const taken = read(copy);
  if (!taken) return;
  const { drafts, changes } = savedRules.value;
  savedRules.patch({
    drafts: draftOf(key)
      ? drafts.flatMap((each) => (each.key === key ? taken : each))
      : [...taken, ...drafts],
    changes: { ...changes, [key]: changed_at },
  });
}
