import { useState } from "preact/hooks";
import { Fan } from "../../../shared/cards/Fan";
import { faceOf, isMember, lineUp, pickedBots, strengthOf } from "../../../shared/court";
import { t } from "../../../shared/i18n";
import { navigate } from "../../../shared/router";
import { type Mode, settings } from "../../../shared/settings";
import { hasServer } from "../../../shared/site";
import { Button, Link, Problem, useAction, useLoaded } from "../../../shared/ui";
import { NotesBeforeGame } from "../../house/Notes";
import { placePath } from "../../learn/place";
import { suggestedRules } from "../../rules/choice";
import { type Choice, dealsOf, dotted, minutesOf } from "./choice";
import { NewGame } from "./NewGame";
import { prepareFor, start } from "./start";

const MOST_NAMED = 3;

function opponentsInWords(count: number): string {
  const [first, ...others] = pickedBots();
  if (!first) return t("court.at_your_level", { count });
  if (!isMember(first)) return t("home.bot_count", { count, level: strengthOf(first) });
  if (count > MOST_NAMED) return t("court.of_your_choice", { count });
  const members = new Set(lineUp([first, ...others.filter(isMember)], count));
  return [...members].map((member) => faceOf(member).name).join(", ");
}

/** A visitor who `isNew` is pointed to the lesson, and spared the daily deal. */
export function WaysToPlay({ choice, isNew }: { choice: Choice; isNew: boolean }) {
  const { run, problem, isBusy } = useAction();
  const [open, setOpen] = useState<Mode | null>(null);
  const likely = open ?? (settings.value.mode === "pad" ? "pad" : "bots");
  const status = useLoaded(likely, () => prepareFor(likely)).value;
  const { rules, players } = choice;
  const daily = typeof rules.source === "string" ? rules.source : suggestedRules();
  return (
    <section class="stack ways" aria-label={t("home.new_game")}>
      <div class="next-game paper">
        <button
          type="button"
          class="chosen-game"
          data-action="options"
          onClick={() => setOpen("bots")}
        >
          <Fan cards={["JC", "QS", "KH"]} />
          <span>
            <strong>{rules.name}</strong> <small class="block muted">{rules.summary}</small>{" "}
            <span class="change">{t("home.change")}</span>
          </span>
        </button>
        <Button
          class="primary large start"
          data-action="play"
          disabled={isBusy}
          onClick={() => run(() => start("bots", choice))}
        >
          {t("home.play")}{" "}
          <small>
            {dotted(
              opponentsInWords(players - 1),
              minutesOf(choice, "bots") ?? dealsOf(choice, "bots"),
            )}
          </small>
        </Button>
      </div>
      {!open && <NotesBeforeGame {...rules} />}
      <Problem reason={problem} />
      <div class="tiles">
        <Button icon="people" class="tile" data-action="friends" onClick={() => setOpen("friends")}>
          {t("home.ways.friends")}
        </Button>
        <Button icon="board" class="tile" data-action="pad" onClick={() => setOpen("pad")}>
          {t("home.ways.pad")}
        </Button>
        <Button
          icon="bulb"
          class={isNew ? "tile offered" : "tile"}
          onClick={() => navigate(placePath({ rules: rules.id, players }, 0))}
        >
          {t("home.learn")}
        </Button>
      </div>
      <nav class="quiet-links">
        {hasServer && !isNew && (
          <Link icon="calendar" to={`/daily/${daily}`} class="quiet-link">
            {t("contest.kinds.daily")}
          </Link>
        )}
        <Link icon="chart" to="/coach" class="quiet-link">
          {t("home.coach")}
        </Link>
        <Link icon="book" to="/rules" class="quiet-link">
          {t("home.rules")}
        </Link>
      </nav>
      {open && (
        <NewGame
          mode={open}
          choice={choice}
          lacksStrongBots={status === "unavailable"}
          onClose={() => setOpen(null)}
        />
      )}
    </section>
  );
}
