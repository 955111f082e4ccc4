import { backend, type RulesPage } from "../backend";
import { JoinByCode } from "../friends/JoinByCode";
import { type Code, t } from "../i18n";
import { PlayerNames, takeNames } from "../pad/PlayerNames";
import { namesOfPeople, People, peopleAmong } from "../passing/People";
import { navigate } from "../router";
import { suggestedRules } from "../rules/choice";
import { openTable } from "../seats";
import { BOT_LEVELS, botLevel, MODES, settings } from "../settings";
import { hasServer } from "../site";
import { Button, Link, NameField, Problem, Segments, useAction, useLoaded } from "../ui";
import { chosenRules } from "./choice";
import { prepareFor } from "./prepare";
import { RuleOptionRow } from "./RuleOption";

const STARTS = { bots: "home.play", friends: "friends.open_table", pad: "pad.start" } as const;

export function NewGame({ presets }: { presets: RulesPage[] }) {
  const { run, problem, isBusy } = useAction();
  const wanted = settings.value;
  const modes = MODES.filter((each) => hasServer || each !== "friends");
  const mode = modes.find((each) => each === wanted.mode) ?? "bots";
  const bots = useLoaded(mode, () => prepareFor(mode)).value;

  const chosen = chosenRules(presets);
  if (!chosen) return null;
  const { options, rules, facts, players } = chosen;
  const level = botLevel();
  const people = mode === "bots" ? peopleAmong(players) : 1;
  const hasBots = mode === "bots" && people < players;

  const start = (event: Event) => {
    event.preventDefault();
    if (mode === "pad") {
      const body = { rules: rules.source, players: takeNames(players) };
      void run(async () => navigate(`/pad/${(await backend.openPad({ body })).id}`));
      return;
    }
    const other = mode === "bots" ? level : "open";
    const seats = Array.from({ length: players }, (_, seat) => (seat < people ? "me" : other));
    const names = mode === "bots" ? namesOfPeople(people) : { name: wanted.name.trim() };
    void run(async () =>
      navigate(`/table/${await openTable({ rules: rules.source, seats, ...names })}`),
    );
  };

  return (
    <section class="sheet paper stack new-game" aria-label={t("home.new_game")}>
      <div class="modes">
        <Segments
          label={t("home.new_game")}
          isLabelUnseen
          options={modes}
          value={mode}
          name={(option) => t(`home.modes.${option}`)}
          onChange={(option) => settings.patch({ mode: option })}
        />
      </div>
      {mode === "friends" && <JoinByCode />}
      {mode === "pad" && <p class="muted small">{t("pad.intro")}</p>}
      <form class="stack" onSubmit={start}>
        <fieldset class="rule-options">
          <legend class={mode === "friends" ? "label" : "unseen"}>
            {t(mode === "friends" ? "friends.or_host" : "home.rules")}
          </legend>
          {options.map((option) => (
            <RuleOptionRow
              key={option.id}
              option={option}
              isChosen={option === rules}
              isSuggested={option.id === suggestedRules()}
            />
          ))}
          <Link icon="plus" to="/house" class="button own-rules">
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
          {hasBots && (
            <Segments
              label={t("home.bots")}
              options={BOT_LEVELS}
              value={level}
              name={(option) => t(`home.levels.${option}` as Code)}
              onChange={(option) => settings.patch({ bots: option })}
            />
          )}
        </div>
        {hasBots && bots === "unavailable" && <p class="muted">{t("bots.unavailable")}</p>}
        {mode === "bots" && <People players={players} />}
        {mode === "friends" && <NameField isNeeded />}
        {mode === "pad" && <PlayerNames count={players} />}
        <Problem reason={problem} />
        <Button
          type="submit"
          class="primary large floating start"
          data-action="play"
          disabled={isBusy}
        >
          {t(STARTS[mode])}
          <small>
            {t("home.length", { count: facts.deal_counts[players] })}{" "}
            {t("house.with_players", { players })}
          </small>
        </Button>
      </form>
    </section>
  );
}
