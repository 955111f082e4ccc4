import type { RulesPage } from "../api/types";
import { shelf } from "../house/shelf";
import { language } from "../i18n";
import { settings } from "../settings";
import { houseOption, presetOption } from "./RuleOption";

const SUGGESTED = { en: "dujardin", fr: "dujardin", hu: "hungarian" };

export const suggestedRules = (): string => SUGGESTED[language()];

/** The rules and the number of players that the home page shows as chosen. */
export function chosenRules(presets: RulesPage[]) {
  const options = [...shelf.value.drafts.map(houseOption), ...presets.map(presetOption)];
  const byId = (id: string | null) => options.find((option) => option.id === id && option.facts);
  const rules = byId(settings.value.rules) ?? byId(suggestedRules());
  if (!rules?.facts) return null;
  const { facts } = rules;
  const players = facts.players.find((n) => n === settings.value.players) ?? facts.default_players;
  return { options, rules, facts, players };
}
