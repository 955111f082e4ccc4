// Muting is this browser's own affair: nobody else is told of it.
import type { ChatLine } from "../../../../backend";
import { SavedStore } from "../../../../shared/store";

const MOST_MUTED = 200;

/** tests/fixtures/browser/browser-muted-v1.json holds the stored shape. */
const muted = new SavedStore<{ people: string[] }>("barbu.muted", { people: [] });

export const isMuted = (who: string | null): boolean => muted.value.people.includes(who ?? "");

export function setMuted(who: string, isOn: boolean): void {
  const others = muted.value.people.filter((each) => each !== who);
  muted.value = { people: (isOn ? [...others, who] : others).slice(-MOST_MUTED) };
}

/** A watcher can also speak by changing their name. What happens to a seat is always shown. */
export const isHeard = ({ who, kind }: ChatLine): boolean =>
  !isMuted(who) || (kind !== "said" && kind !== "watching");
