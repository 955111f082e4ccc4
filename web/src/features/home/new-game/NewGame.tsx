import "./new-game.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../../shared/i18n";
import { botLevel, type Mode, settings } from "../../../shared/settings";
import {
  Button,
  Dialog,
  Icon,
  LevelChoice,
  Link,
  NameField,
  Problem,
  Segments,
  submitted,
  useAction,
} from "../../../shared/ui";
import { NotesBeforeGame } from "../../house/Notes";
import { PlayerNames } from "../../pad/PlayerNames";
import { People, peopleAmong } from "../../table/passing/People";
import { JoinByCode } from "../../table/room/waiting/JoinByCode";
import { type Choice, dealsOf, dotted, minutesOf } from "./choice";
import { LengthChoice } from "./LengthChoice";
import { PlayingApart } from "./PlayingApart";
import { RuleOptionRow } from "./RuleOption";
import { playedAs, start } from "./start";

const TITLES = {
  bots: "home.new_game",
  friends: "home.ways.friends",
  pad: "home.ways.pad",
} as const;
const STARTS = { bots: "home.play", friends: "friends.open_table", pad: "pad.start" } as const;

interface NewGameProps {
  way: Mode;
  choice: Choice;
  lacksStrongBots: boolean;
  onClose(): void;
}

/** The dialog with every option of a new game. Each is remembered as soon as it is changed. */
export function NewGame({ way, choice, lacksStrongBots, onClose }: NewGameProps) {
  const mode = playedAs(way);
  const isPassingRound = mode !== way;
  const { run, problem, isBusy } = useAction();
  const { facts, players } = choice;
  const hasBots = mode === "bots" && peopleAmong(players) < players;
  const submit = submitted(() => run(() => start(mode, choice)));
  // Unless a game with friends begins, the Play button stays as it was.
  const [peopleBefore] = useState(settings.value.people);
  useLayoutEffect(() => {
    if (isPassingRound) settings.patch({ people: Math.max(peopleBefore, 2) });
  }, []);
  const close = () => {
    if (isPassingRound) settings.patch({ people: peopleBefore });
    onClose();
  };
  return (
    <Dialog title={t(TITLES[way])} onClose={close}>
      <div class="stack new-game">
        {mode === "friends" && <JoinByCode />}
        {mode === "friends" && <h3>{t("friends.or_host")}</h3>}
        {isPassingRound && <PlayingApart />}
        {isPassingRound && (
          <div>
            <h3>{t("together.here")}</h3>
            <p class="muted small">{t("together.here_help")}</p>
          </div>
        )}
        {mode === "pad" && <p class="muted small">{t("pad.intro")}</p>}
        <form id="new-game" class="stack" onSubmit={submit}>
          {mode === "friends" && <NameField isNeeded />}
          {isPassingRound && <People players={players} fewest={2} />}
          <RulesChoice choice={choice} isOpen={way === "bots"} />
          <NotesBeforeGame {...choice.rules} />
          <LengthChoice choice={choice} mode={mode} />
          {choice.isShort && mode !== "pad" && <p class="muted small">{t("home.short_help")}</p>}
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
            <LevelChoice value={botLevel()} onChange={(bots) => settings.patch({ bots })} />
          )}
          {hasBots && lacksStrongBots && <p class="muted">{t("bots.unavailable")}</p>}
          {way === "bots" && <People players={players} />}
          {mode === "pad" && <PlayerNames count={players} />}
        </form>
      </div>
      <Problem reason={problem} />
      <Button type="submit" form="new-game" class="primary large start" disabled={isBusy}>
        {t(STARTS[mode])}{" "}
        <small>
          {dotted(
            `${dealsOf(choice, mode)} ${t("house.with_players", { players })}`,
            minutesOf(choice, mode),
          )}
        </small>
      </Button>
    </Dialog>
  );
}

function RulesChoice({ choice: { options, rules }, isOpen }: { choice: Choice; isOpen: boolean }) {
  return (
    <details class="rules-choice" open={isOpen}>
      <summary class="row">
        <span class="muted">{t("home.rules")}</span> <strong class="ellipsis">{rules.name}</strong>
        <Icon name="down" />
      </summary>
      <fieldset class="stack rule-options" aria-label={t("home.rules")}>
        {options.map((option) => (
          <RuleOptionRow key={option.id} option={option} isChosen={option === rules} />
        ))}
        <Link icon="plus" to="/house" class="button own-rules">
          {t("house.make")}
        </Link>
      </fieldset>
    </details>
  );
}
