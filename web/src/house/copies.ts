// The server keeps a copy of each draft with this device's games, since Safari erases a site's
// storage after a week without a visit. Of two versions, the later one stays.
import { Refusal, request } from "../api/http";
import { savedGames } from "../api/tables";
import { askToKeepStorage } from "../store";
import type { Draft } from "./draft";
import { shelf } from "./shelf";

const TYPING_PAUSE_MS = 700;

interface Copy {
  key: string;
  draft: string | null;
  changed_at: number;
}

const draftOf = (key: string) => shelf.value.drafts.find((draft) => draft.key === key);

/** A draft from before times were kept is older than any change, and newer than nothing. */
const changedAt = (key: string) => shelf.value.changes[key] ?? (draftOf(key) ? 0 : -1);

/** It needs the device's cookie. If it fails, the next visit to the home page tries again. */
export async function syncShelf(): Promise<void> {
  try {
    const copies = await request<Copy[]>("/device/house-rules");
    for (const copy of copies.toReversed()) if (copy.changed_at > changedAt(copy.key)) take(copy);
    const keys = new Set([...shelf.value.drafts, ...copies].map(({ key }) => key));
    for (const key of keys) {
      const copiedAt = copies.find((copy) => copy.key === key)?.changed_at ?? -1;
      if (changedAt(key) > copiedAt) await send(key);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

export function copyChanges(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  shelf.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      askToKeepStorage();
      savedGames().then(syncShelf, () => {});
    }, TYPING_PAUSE_MS);
  });
}

async function send(key: string): Promise<void> {
  const draft = draftOf(key);
  const body = { draft: draft ? JSON.stringify(draft) : null, changed_at: changedAt(key) };
  await request(`/device/house-rules/${key}`, { method: "PUT", body }).catch((error: Refusal) => {
    if (![413, 422].includes(error.status)) throw error; // one that is too big holds up no other
  });
}

function take({ key, draft, changed_at }: Copy): void {
  let taken: Draft[];
  try {
    taken = draft ? [JSON.parse(draft)] : [];
  } catch {
    return; // a damaged copy
  }
  const { drafts, changes } = shelf.value;
  shelf.patch({
    drafts: draftOf(key)
      ? drafts.flatMap((each) => (each.key === key ? taken : each))
      : [...taken, ...drafts],
    changes: { ...changes, [key]: changed_at },
  });
}
