import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { backend, type Principle } from "../../backend";
import { language, t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import { Button, PageBar, PageTitle, Problem, useLoaded, useTimeout } from "../../shared/ui";
import { drillPath, principlePath } from "../coach/paths";
import { principleName } from "../coach/words";
import { type Choice, choiceAmong } from "../home/new-game/choice";
import { usePresets } from "../rules/usePresets";
import { Question } from "./Question";

const RETRY_MS = 2000;

/** The seed is in the address, so that a reload gives the same position. */
export function DrillScreen({ id, seed }: { id: Principle; seed?: number }) {
  const [results, setResults] = useState<boolean[]>([]);
  const next = () =>
    navigate(`${drillPath(id)}/${Math.floor(Math.random() * 1e9)}`, { replace: true });
  useEffect(() => void (seed === undefined && next()), [seed]);
  const right = results.filter(Boolean).length;
  return (
    <main class="page drills">
      <PageBar to={principlePath(id)} label={t("drill.the_principle")} />
      <header class="drill-head">
        <PageTitle text={principleName(id)} />
        {results.length > 0 && <p>{t("drill.tally", { right, all: results.length })}</p>}
      </header>
      {seed !== undefined && (
        <FreshPosition
          key={seed}
          id={id}
          seed={seed}
          onAnswer={(_, isRight) => setResults([...results, isRight])}
        >
          <Button class="primary" data-action="continue" onClick={next}>
            {t("drill.next")}
          </Button>
        </FreshPosition>
      )}
    </main>
  );
}

interface FreshProps {
  id: Principle;
  seed: number;
  onAnswer?(move: string, isRight: boolean): void;
  children: ComponentChildren;
}

/** Finds a position by the rules that are chosen on the home page, and asks about it. */
export function FreshPosition(props: FreshProps) {
  const presets = usePresets();
  const choice = choiceAmong(presets.value);
  if (!choice) return <Problem reason={presets.problem} retry={presets.reload} />;
  return <Found {...props} choice={choice} />;
}

function Found({ id, seed, choice, onAnswer, children }: FreshProps & { choice: Choice }) {
  const body = { rules: choice.rules.source, players: choice.players, seed };
  const find = () => backend.findDrill({ principle: id, body, lang: language() });
  const { value, problem, reload } = useLoaded(id, find, language());
  const isWarming = problem?.code === "hint.warming";
  useTimeout(isWarming ? RETRY_MS : null, reload, [problem]);
  if (!value && problem?.code === "drill.none_found") {
    return (
      <>
        <Problem reason={problem} />
        {children}
      </>
    );
  }
  if (!value && problem && !isWarming) return <Problem reason={problem} retry={reload} />;
  if (!value) return <p role="status">{t("drill.finding")}</p>;
  return (
    <>
      {!value.is_by_given_rules && (
        <p class="small">{t("drill.other_rules", { name: value.page.name })}</p>
      )}
      <Question drill={value} onAnswer={onAnswer}>
        {children}
      </Question>
    </>
  );
}
