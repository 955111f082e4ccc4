import { useState } from "preact/hooks";
import { reasonOf } from "../api/http";
import { openTable } from "../api/tables";
import type { Bots, RulesPage } from "../api/types";
import { shelf } from "../house/shelf";
import { type Code, language, type Message, t } from "../i18n";
import { Link, navigate } from "../router";
import { settings } from "../settings";
import { useStore } from "../store";
import { Problem, Segments } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { houseOption, presetOption, RuleOptionRow } from "./RuleOption";

const SUGGESTED = { en: "dujardin", fr: "dujardin", hu: "hungarian" };
const USUAL_BOTS = "strong";
const LONGEST_NAME = 40;

export function NewGame({ presets, bots }: { presets: RulesPage[]; bots: Bots }) {
  const [problem, setProblem] = useState<Message | null>(null);
  const [isOpening, setOpening] = useState(false);
  const wanted = settings.value;
  const suggested = SUGGESTED[language()];
  const options = [...useStore(shelf).drafts.map(houseOption), ...presets.map(presetOption)];
  const byId = (id: string | null) => options.find((option) => option.id === id && option.facts);
  const rules = byId(wanted.rules) ?? byId(suggested);
  if (!rules?.facts) return null;
  const { facts } = rules;
  const players = facts.players.find((count) => count === wanted.players) ?? facts.default_players;
  const level = bots.levels.find((each) => each === wanted.bots) ?? USUAL_BOTS;

  const start = async (event: Event) => {
    event.preventDefault();
    setOpening(true);
    try {
      const seats = ["me", ...Array<string>(players - 1).fill(level)];
      const id = await openTable(rules.source, wanted.name.trim() || t("home.default_name"), seats);
      navigate(`/table/${id}`);
    } catch (error) {
      setProblem(reasonOf(error));
      setOpening(false);
    }
  };

  return (
    <form class="sheet paper stack new-game" onSubmit={start}>
      <h2>{t("home.new_game")}</h2>
      <fieldset class="rule-options">
        <legend class="unseen">{t("home.rules")}</legend>
        {options.map((option) => (
          <RuleOptionRow
            key={option.id}
            option={option}
            isChosen={option === rules}
            isSuggested={option.id === suggested}
          />
        ))}
        <Link to="/house" class="button own-rules">
          <Icon name="plus" />
          {t("house.make")}
        </Link>
      </fieldset>
      <div class="company">
        {facts.players.length > 1 && (
          <Segments
            label={t("home.players")}
            options={facts.players}
            value={players}
            name={String}
            onChange={(count) => settings.patch({ players: count })}
          />
        )}
        <Segments
          label={t("home.bots")}
          options={bots.levels}
          value={level}
          name={(option) => t(`home.levels.${option}` as Code)}
          onChange={(option) => settings.patch({ bots: option })}
        />
      </div>
      {bots.status === "unavailable" && <p class="muted">{t("bots.unavailable")}</p>}
      <label>
        <span class="label">{t("home.your_name")}</span>
        <input
          class="text-input"
          autocomplete="nickname"
          maxLength={LONGEST_NAME}
          placeholder={t("home.default_name")}
          value={wanted.name}
          onInput={(event) => settings.patch({ name: event.currentTarget.value })}
        />
      </label>
      <Problem reason={problem} />
      <button type="submit" class="button primary large floating start" disabled={isOpening}>
        {t("home.play")}
        <small>
          {t("home.length", { count: facts.deal_counts[players] })}{" "}
          {t("house.with_players", { players })}
        </small>
      </button>
    </form>
  );
}
