import "./figures.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Figures, RulesFigures } from "../../backend";
import { inLanguage, language, signed, t } from "../../shared/i18n";
import { KingSays } from "../../shared/look/King";
import { Icon, Link, Problem, Select } from "../../shared/ui";
import { ContractPoints } from "./ContractPoints";
import { ownNames, PadNames, SeatQuestion } from "./PadNames";
import { dayOf } from "./Trend";
import { useOwn } from "./useOwn";

const COUNTING_MS = 500;

/** The player's games, wins and best score, and their points by contract under each set of rules. */
export function OwnFigures() {
  const body = ownNames();
  const { value, problem, reload } = useOwn(
    (from) => from.readFigures({ body }),
    COUNTING_MS,
    ({ uncounted }) => uncounted > 0,
  );
  const names = JSON.stringify(body);
  const asked = useRef(names);
  useEffect(() => {
    if (asked.current !== names) reload();
    asked.current = names;
  }, [names]);
  const [picked, pick] = useState("");
  const rules = value?.rules.find(({ key }) => key === picked) ?? value?.rules[0];
  return (
    <div class="stack">
      <section class="sheet paper stack own-figures">
        <h2>{t("figures.title")}</h2>
        <Problem reason={problem} retry={reload} />
        {value?.isOffline && <p class="muted">{t("progress.offline")}</p>}
        {!value && !problem && <progress aria-label={t("figures.title")} />}
        {value && rules && <Headline figures={value} rules={rules} />}
        {value && !rules && !value.uncounted && !value.question && <NoGames />}
        <p role="status" class="muted" hidden={!value?.uncounted}>
          {t("figures.counting", { count: value?.uncounted ?? 0 })}
        </p>
        {value?.question && <SeatQuestion {...value.question} />}
        {value && <PadNames figures={value} />}
      </section>
      {value && rules && (
        <section class="sheet paper stack">
          <h2>{t("figures.by_contract")}</h2>
          {value.rules.length > 1 && (
            <Select
              label={t("figures.rules")}
              options={value.rules}
              value={rules}
              name={(each) => labelAmong(value.rules, each)}
              onChange={({ key }) => pick(key)}
            />
          )}
          <ContractPoints rules={rules} />
          {(value.rules.length > 1 || rules.bests.length > 1) && <Records rules={rules} />}
        </section>
      )}
    </div>
  );
}

const labelOf = ({ name, players }: RulesFigures) =>
  t("figures.rules_for", { name: inLanguage(name) || t("page.unnamed"), players });

/** Rules whose points were changed keep their name, so a date tells them apart. */
function labelAmong(all: RulesFigures[], rules: RulesFigures): string {
  const label = labelOf(rules);
  const isShared = all.some((other) => other !== rules && labelOf(other) === label);
  return isShared ? `${label} (${dayOf(rules)})` : label;
}

const dealsOf = ({ deals }: { deals: number }) => t("figures.deals", { count: deals });

function Headline({ figures: { games, wins }, rules }: { figures: Figures; rules: RulesFigures }) {
  const [best] = rules.bests;
  return (
    <>
      <ul class="headline">
        <li>
          <Icon name="cards" />
          <b>{games.toLocaleString(language())}</b> {t("figures.games", { count: games })}
        </li>
        <li>
          <Icon name="crown" />
          <b>{wins.toLocaleString(language())}</b> {t("figures.wins", { count: wins })}
        </li>
        <li>
          <Icon name="chart" />
          <b>{best ? signed(best.score) : "–"}</b> {t("figures.best")}
        </li>
      </ul>
      {best && (
        <p class="muted small">
          {t("figures.best_in", { deals: dealsOf(best) })} · {labelOf(rules)} · {dayOf(best)}
        </p>
      )}
    </>
  );
}

function Records({ rules: { games, wins, bests } }: { rules: RulesFigures }) {
  return (
    <ul class="ruled records">
      <li>
        <span>{t("figures.won")}</span>
        <b class="number">{t("figures.won_of", { wins, games })}</b>
      </li>
      {bests.map((best) => (
        <li key={best.deals}>
          <span>
            {t("figures.best_in", { deals: dealsOf(best) })}{" "}
            <small class="muted">{dayOf(best)}</small>
          </span>
          <b class="number">{signed(best.score)}</b>
        </li>
      ))}
    </ul>
  );
}

function NoGames() {
  return (
    <>
      <KingSays mood="winking" line={t("figures.none")} />
      <Link icon="cards" to="/" class="button primary">
        {t("figures.play")}
      </Link>
    </>
  );
}
