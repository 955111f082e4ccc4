import type { RulesPage } from "../backend";
import { savedRules } from "../house/saved";
import { suggestedRules } from "../rules/choice";
import { settings } from "../settings";
import { houseOption, presetOption } from "./RuleOption";

/** The rules and the number of players that the home page shows as chosen. */
export function chosenRules(presets: RulesPage[]) {
  const options = [...savedRules.value.drafts.map(houseOption), ...presets.map(presetOption)];
  const byId = (id: string | null) => options.find((option) => option.id === id && option.facts);
  const rules = byId(settings.value.rules) ?? byId(suggestedRules());
  if (!rules?.facts) return null;
  const { facts } = rules;
  const players = facts.players.find((n) => n === settings.value.players) ?? facts.default_players;
  return { options, rules, facts, players };
}
