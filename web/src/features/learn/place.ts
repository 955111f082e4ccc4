// A lesson's place is its address, so a reload keeps it.
import { toRuleData } from "../house/draft";
import { savedRules } from "../house/saved";

export interface Course {
  /** This is a preset's id, or the key of house rules on this device. */
  rules: string;
  players: number;
}

export const placePath = ({ rules, players }: Course, chapter: number, frame = 0): string =>
  `/learn/${rules}/${players}/${chapter}/${frame}`;

export function sourceOf({ rules }: Course): unknown {
  const draft = savedRules.value.drafts.find(({ key }) => key === rules);
  return draft ? toRuleData(draft) : rules;
}
