import { useState } from "preact/hooks";
import type { ClubState } from "../../../backend";
import { inLanguage, language, type Text, t } from "../../../shared/i18n";
import { Problem, Segments, Select, Switch, useLoaded } from "../../../shared/ui";
import { presetOption, ruleOptions } from "../../home/new-game/RuleOption";
import { NotesBeforeGame } from "../../house/Notes";
import { checkRules } from "../../house/saved";
import { usePresets } from "../../rules/usePresets";

/** Lists the rules for a club's game, its own first. The list is empty until those are checked. */
export function useRuleOptions({ rules }: ClubState) {
  const presets = usePresets();
  const own = useLoaded(
    JSON.stringify(rules ?? null),
    async () => (rules ? [(await checkRules(rules)).page] : []),
    language(),
  );
  const ofClub = own.value?.map((page) => ({
    ...presetOption(page),
    id: "(club)",
    name: t("club.own_rules", { name: page.name }),
    source: undefined,
  }));
  const options = ofClub
    ? [...ofClub, ...ruleOptions(presets.value)].filter(({ facts }) => facts)
    : [];
  return { options, problem: own.problem ?? presets.problem };
}

export type Choice = ReturnType<typeof useGameChoice>;

/** Holds the rules, size and length of a new game. It starts from those of an `earlier` game. */
export function useGameChoice(club: ClubState, earlier: { name?: string; players?: number } = {}) {
  const { options, problem } = useRuleOptions(club);
  const [picked, setPicked] = useState({ rules: "", players: earlier.players, short: false });
  const ownName = club.rules && inLanguage(club.rules.name as Text);
  const usual = options.find(({ name }) => name === earlier.name && name !== ownName);
  const rules = options.find(({ id }) => id === picked.rules) ?? usual ?? options[0];
  const sizes = rules?.facts?.players ?? [];
  const players = sizes.find((n) => n === picked.players) ?? rules?.facts?.default_players ?? 4;
  const hasShort = Boolean(rules?.facts?.lengths?.[players]?.short);
  return {
    options,
    problem,
    rules,
    sizes,
    hasShort,
    body: { rules: rules?.source, players, short: hasShort && picked.short },
    pick: (change: Partial<typeof picked>) => setPicked({ ...picked, ...change }),
  };
}

export function GameChoice({ choice, isOnline }: { choice: Choice; isOnline: boolean }) {
  const { options, rules, sizes, body, pick } = choice;
  if (!rules) return <Problem reason={choice.problem} />;
  return (
    <>
      <Select
        label={t("home.rules")}
        options={options}
        value={rules}
        name={({ name }) => name}
        onChange={({ id }) => pick({ rules: id })}
      />
      <NotesBeforeGame {...rules} />
      {sizes.length > 1 && (
        <Segments
          label={t("club.table_size")}
          options={sizes}
          value={body.players}
          name={String}
          onChange={(players) => pick({ players })}
        />
      )}
      {isOnline && choice.hasShort && (
        <Switch
          label={t("home.lengths.short")}
          value={body.short}
          onChange={(short) => pick({ short })}
        />
      )}
    </>
  );
}
