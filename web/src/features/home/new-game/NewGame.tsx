import "./new-game.css";
import { useState } from "preact/hooks";
import { t } from "../../../shared/i18n";
import { type Mode, settings } from "../../../shared/settings";
import { hasServer } from "../../../shared/site";
import {
  Button,
  Dialog,
  Icon,
  Link,
  NameField,
  Problem,
  Segments,
  submitted,
  useAction,
} from "../../../shared/ui";
import { CourtChoice } from "../../court/CourtChoice";
import { NotesBeforeGame } from "../../house/Notes";
import { PlayerNames } from "../../pad/PlayerNames";
import { People } from "../../table/passing/People";
import { JoinByCode } from "../../table/room/waiting/JoinByCode";
import { type Choice, dealsOf, dotted, minutesOf, peopleIn } from "./choice";
import { LengthChoice } from "./LengthChoice";
import { MoreGames } from "./MoreGames";
import { PlayingApart } from "./PlayingApart";
import { RuleOptionRow } from "./RuleOption";
import { start } from "./start";

const TITLES = {
  bots: "home.new_game",
  friends: "home.ways.friends",
  pad: "home.ways.pad",
} as const;
const STARTS = {
  bots: "home.play",
  passing: "home.play",
  friends: "friends.open_table",
  pad: "pad.start",
} as const;

interface NewGameProps {
  mode: Mode;
  choice: Choice;
  lacksStrongBots: boolean;
  onClose(): void;
}

/** The dialog with every option of a new game. Each is remembered as soon as it is changed. */
export function NewGame({ mode, choice, lacksStrongBots, onClose }: NewGameProps) {
  const { run, problem, isBusy } = useAction();
  const { facts, players } = choice;
  const [isPassing, setPassing] = useState(!hasServer || settings.value.people > 1);
  const way = mode === "friends" && isPassing ? "passing" : mode;
  const hasBots = peopleIn(choice, way) < players;
  const submit = submitted(() => run(() => start(way, choice)));
  const switchTo = (passing: boolean) => {
    setPassing(passing);
    settings.patch({ people: passing ? 2 : 1 }); // the dialog opens next time as it was left
  };
  return (
    <Dialog title={t(TITLES[mode])} onClose={onClose}>
      <div class="stack new-game">
        {mode === "friends" && hasServer && (
          <div class="lengths">
            <Segments
              label={t("home.ways.friends")}
              isLabelUnseen
              options={[false, true]}
              value={isPassing}
              name={(passing) => t(passing ? "together.here" : "together.apart")}
              onChange={switchTo}
            />
          </div>
        )}
        {way === "friends" && <JoinByCode />}
        {way === "friends" && <h3>{t("friends.or_host")}</h3>}
        {mode === "friends" && !hasServer && <PlayingApart />}
        {mode === "friends" && !hasServer && <h3>{t("together.here")}</h3>}
        {way === "passing" && <p class="muted small">{t("together.here_help")}</p>}
        {way === "pad" && <p class="muted small">{t("pad.intro")}</p>}
        <form id="new-game" class="stack" onSubmit={submit}>
          {way === "friends" && <NameField isNeeded />}
          {way === "passing" && <People players={players} />}
          <RulesChoice choice={choice} isOpen={mode === "bots"} />
          <NotesBeforeGame {...choice.rules} />
          <LengthChoice choice={choice} way={way} />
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
          {hasBots && <CourtChoice count={players - peopleIn(choice, way)} />}
          {hasBots && lacksStrongBots && <p class="muted">{t("bots.unavailable")}</p>}
          {way === "bots" && <NameField isNeeded={false} />}
          {mode === "pad" && <PlayerNames count={players} />}
        </form>
        {way === "friends" && (
          <Link icon="shield" to="/club" class="quiet-link">
            {t("club.found")}
          </Link>
        )}
      </div>
      <Problem reason={problem} />
      <Button type="submit" form="new-game" class="primary large start" disabled={isBusy}>
        {t(STARTS[way])}{" "}
        <small>
          {dotted(
            `${dealsOf(choice, way)} ${t("house.with_players", { players })}`,
            minutesOf(choice, way),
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
        <MoreGames />
      </fieldset>
    </details>
  );
}
