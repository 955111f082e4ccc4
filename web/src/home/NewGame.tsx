import { useState } from "preact/hooks";
import { reasonOf } from "../api/http";
import { openTable } from "../api/tables";
import type { RulesPage } from "../api/types";
import { type Code, language, type Message, t } from "../i18n";
import { Link, navigate } from "../router";
import { settings } from "../settings";
import { Problem, Segments } from "../ui/controls";
import { Icon } from "../ui/Icon";

const SUGGESTED = { en: "dujardin", fr: "dujardin", hu: "hungarian" };
const USUAL_BOTS = "casual";
const LONGEST_NAME = 40;

export function NewGame({ presets, levels }: { presets: RulesPage[]; levels: string[] }) {
  const [problem, setProblem] = useState<Message | null>(null);
  const [isOpening, setOpening] = useState(false);
  const wanted = settings.value;
  const suggested = SUGGESTED[language()];
  const byId = (id: string | null) => presets.find((page) => page.id === id);
  const rules = byId(wanted.rules) ?? byId(suggested);
  if (!rules) return null;
  const players = rules.players.find((count) => count === wanted.players) ?? rules.default_players;
  const level = levels.find((each) => each === wanted.bots) ?? USUAL_BOTS;

  const start = async (event: Event) => {
    event.preventDefault();
    setOpening(true);
    try {
      const seats = ["me", ...Array<string>(players - 1).fill(level)];
      const id = await openTable(rules.id, wanted.name.trim() || t("home.default_name"), seats);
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
        {presets.map((page) => (
          <div key={page.id} class={page === rules ? "rule-option chosen" : "rule-option"}>
            <label>
              <input
                type="radio"
                name="rules"
                checked={page === rules}
                onChange={() => settings.patch({ rules: page.id })}
              />
              <span>
                <strong>{page.name}</strong>{" "}
                {page.id === suggested && <em class="tag">{t("home.suggested")}</em>}
                <small>{page.summary}</small>
              </span>
            </label>
            <Link
              to={`/rules/${page.id}`}
              class="icon-button"
              label={t("home.read_rules", { name: page.name })}
            >
              <Icon name="book" />
            </Link>
          </div>
        ))}
      </fieldset>
      <div class="company">
        <Segments
          label={t("home.players")}
          options={rules.players}
          value={players}
          name={String}
          onChange={(count) => settings.patch({ players: count })}
        />
        <Segments
          label={t("home.bots")}
          options={levels}
          value={level}
          name={(option) => t(`home.levels.${option}` as Code)}
          onChange={(option) => settings.patch({ bots: option })}
        />
      </div>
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
      <button type="submit" class="button primary large start" disabled={isOpening}>
        {t("home.play")}
        <small>{t("home.length", { count: rules.deal_counts[players] })}</small>
      </button>
    </form>
  );
}
