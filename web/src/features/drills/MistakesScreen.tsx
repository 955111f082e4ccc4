import { useState } from "preact/hooks";
import { language, t } from "../../shared/i18n";
import { Button, Link, PageBar, PageTitle, Problem, useAction, useLoaded } from "../../shared/ui";
import { answerMistake, listMistakes, type Mistake, readMistake } from "./mistakes";
import { Question } from "./Question";

export function MistakesScreen() {
  const [round, setRound] = useState(0);
  const next = () => {
    setRound(round + 1);
    scrollTo(0, 0);
  };
  return (
    <main class="page drills">
      <PageBar to="/coach" label={t("home.coach")} />
      <FirstDue key={round} onNext={next} />
    </main>
  );
}

function FirstDue({ onNext }: { onNext(): void }) {
  const { value: all, problem, reload } = useLoaded("", listMistakes);
  const due = all?.filter(({ dueIn }) => !dueIn) ?? [];
  return (
    <>
      <header class="drill-head">
        <PageTitle text={t("drill.own")} />
        {due.length > 0 && <p>{t("drill.due", { count: due.length })}</p>}
      </header>
      <Problem reason={problem} retry={reload} />
      {due[0] ? <Asked mistake={due[0]} onNext={onNext} /> : all && <NoneDue all={all} />}
    </>
  );
}

function Asked({ mistake, onNext }: { mistake: Mistake; onNext(): void }) {
  const drill = useLoaded(mistake.key, () => readMistake(mistake), language());
  const [answer, setAnswer] = useState<{ move: string; dueIn?: number }>();
  const { run, problem, isBusy } = useAction();
  const send = (move: string) => {
    setAnswer({ move });
    void run(async () => setAnswer({ move, dueIn: await answerMistake(mistake, move) }));
  };
  if (!drill.value) return <Problem reason={drill.problem} retry={onNext} />;
  return (
    <Question drill={drill.value} isLinked onAnswer={send}>
      <Problem reason={problem} retry={() => answer && send(answer.move)} />
      {answer?.dueIn !== undefined && (
        <p class="muted">
          {answer.dueIn === Infinity
            ? t("drill.learnt")
            : t("drill.comes_back", { when: fromNow(answer.dueIn) })}
        </p>
      )}
      {!problem && (
        <Button class="primary" data-action="continue" disabled={isBusy} onClick={onNext}>
          {t("drill.next")}
        </Button>
      )}
    </Question>
  );
}

function NoneDue({ all }: { all: Mistake[] }) {
  const waiting = all.filter(({ dueIn }) => dueIn < Infinity);
  const learnt = all.length - waiting.length;
  return (
    <section class="sheet paper stack">
      <p>
        <strong>{t(all.length ? "drill.none_due" : "drill.none_yet")}</strong>{" "}
        {waiting[0] && t("drill.next_due", { when: fromNow(waiting[0].dueIn) })}
      </p>
      {all.length > 0 && <p>{t("drill.counts", { waiting: waiting.length, learnt })}</p>}
      <p class="muted">{t("drill.own_help")}</p>
      <Link to="/coach" class="button primary">
        {t("drill.by_principle")}
      </Link>
    </section>
  );
}

function fromNow(seconds: number): string {
  const words = new Intl.RelativeTimeFormat(language());
  const [minutes, hours] = [Math.ceil(seconds / 60), Math.round(seconds / 3600)];
  if (minutes < 60) return words.format(minutes, "minute");
  return hours < 24 ? words.format(hours, "hour") : words.format(Math.round(hours / 24), "day");
}
