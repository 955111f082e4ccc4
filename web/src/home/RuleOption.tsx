import type { RulesPage } from "../backend";
import { type Draft, type Facts, toRuleData } from "../house/draft";
import { inLanguage, t } from "../i18n";
import { settings } from "../settings";
import type { IconName } from "../ui";
import { Link } from "../ui";

interface RuleOption {
  id: string;
  name: string;
  summary: string;
  /** What the server is sent to open a table. */
  source: unknown;
  /** Null for house rules that cannot be played as they stand. */
  facts: Facts | null;
  link: { to: string; icon: IconName; label: string };
}

export const presetOption = (page: RulesPage): RuleOption => ({
  ...page,
  source: page.id,
  facts: page,
  link: { to: `/rules/${page.id}`, icon: "book", label: t("home.read_rules", { name: page.name }) },
});

export function houseOption(draft: Draft): RuleOption {
  const name = inLanguage(draft.name) || t("page.unnamed");
  return {
    id: draft.key,
    name,
    summary: draft.facts ? inLanguage(draft.summary) || t("house.yours") : t("house.unfinished"),
    source: toRuleData(draft),
    facts: draft.facts,
    link: { to: `/house/${draft.key}`, icon: "pen", label: t("house.edit", { name }) },
  };
}

interface RowProps {
  option: RuleOption;
  isChosen: boolean;
  isSuggested: boolean;
}

export function RuleOptionRow({ option, isChosen, isSuggested }: RowProps) {
  return (
    <div class={isChosen ? "rule-option chosen" : "rule-option"}>
      <label>
        <input
          type="radio"
          name="rules"
          checked={isChosen}
          disabled={!option.facts}
          onChange={() => settings.patch({ rules: option.id })}
        />
        <span>
          <strong>{option.name}</strong> {isSuggested && <em class="tag">{t("home.suggested")}</em>}
          <small>{option.summary}</small>
        </span>
      </label>
      <Link
        icon={option.link.icon}
        to={option.link.to}
        class="icon-button"
        label={option.link.label}
      />
    </div>
  );
}
