import { useState } from "preact/hooks";
import { type Code, t } from "../../../shared/i18n";
import { botLevel, type Mode, settings } from "../../../shared/settings";
import { hasServer } from "../../../shared/site";
import { Button, Link, Problem, useAction, useLoaded } from "../../../shared/ui";
import { NotesBeforeGame } from "../../house/Notes";
import { suggestedRules } from "../../rules/choice";
import { peopleAmong } from "../../table/passing/People";
import { type Choice, dotted, minutesOf } from "./choice";
import { LengthChoice } from "./LengthChoice";
import { NewGame } from "./NewGame";
import { playedAs, prepareFor, start } from "./start";

export function WaysToPlay({ choice }: { choice: Choice }) {
  const { run, problem, isBusy } = useAction();
  const [open, setOpen] = useState<Mode | null>(null);
  const likely = open ?? (settings.value.mode === "pad" ? "pad" : "bots");
  const status = useLoaded(likely, () => prepareFor(playedAs(likely))).value;
  const { rules, players } = choice;
  const people = peopleAmong(players);
  const level = t(`home.levels.${botLevel()}` as Code);
  const daily = typeof rules.source === "string" ? rules.source : suggestedRules();
  return (
    <section class="stack ways" aria-label={t("home.new_game")}>
      <div class="play-row">
        <Button
          class="primary large start"
          data-action="play"
          disabled={isBusy}
          onClick={() => run(() => start("bots", choice))}
        >
          {t("home.play")} <small class="ellipsis">{rules.name}</small>{" "}
          <small>
            {dotted(
              people > 1 && t("passing.count", { count: people }),
              people < players && t("home.bot_count", { count: players - people, level }),
              !choice.lengths?.short && minutesOf(choice, "bots"),
            )}
          </small>
        </Button>
        <Button icon="pen" class="tile" data-action="options" onClick={() => setOpen("bots")}>
          {t("home.options")}
        </Button>
      </div>
      <LengthChoice choice={choice} mode="bots" />
      {!open && <NotesBeforeGame {...rules} />}
      <Problem reason={problem} />
      <div class="tiles">
        <Button icon="people" class="tile" data-action="friends" onClick={() => setOpen("friends")}>
          {t("home.ways.friends")}
        </Button>
        <Button icon="board" class="tile" data-action="pad" onClick={() => setOpen("pad")}>
          {t("home.ways.pad")}
        </Button>
        {hasServer && (
          <Link icon="calendar" to={`/daily/${daily}`} class="button tile">
            {t("contest.kinds.daily")}
          </Link>
        )}
      </div>
      {open && (
        <NewGame
          way={open}
          choice={choice}
          lacksStrongBots={status === "unavailable"}
          onClose={() => setOpen(null)}
        />
      )}
    </section>
  );
}
