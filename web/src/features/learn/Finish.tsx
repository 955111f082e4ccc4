import { t } from "../../shared/i18n";
import { Confetti } from "../../shared/look/Confetti";
import { KingSays } from "../../shared/look/King";
import { typedName } from "../../shared/names";
import { navigate } from "../../shared/router";
import { openTable } from "../../shared/seats";
import { settings } from "../../shared/settings";
import { Button, Link, PageTitle, Problem, useAction } from "../../shared/ui";
import { type Course, sourceOf } from "./place";

/** The way from the lesson into a game, against bots that are beginners too. */
export function Finish({ course }: { course: Course }) {
  const { run, problem, isBusy } = useAction();
  const play = (kind: { short: true } | { guided: true }) =>
    run(async () => {
      const seats = ["me", ...Array<string>(course.players - 1).fill("gentle")];
      const name = typedName(settings.value.name) || t("home.default_name");
      const id = await openTable({ rules: sourceOf(course), name, seats, ...kind });
      navigate(`/table/${id}`, { replace: true });
    });
  return (
    <main class="page lesson-page">
      <Confetti />
      <PageTitle text={t("learn.titles.end")} />
      <KingSays mood="laughing" line={t("learn.ready")} />
      <Button
        class="primary large"
        data-action="play"
        disabled={isBusy}
        onClick={() => play({ short: true })}
      >
        {t("learn.play")}
      </Button>
      <Button icon="bulb" disabled={isBusy} onClick={() => play({ guided: true })}>
        {t("learn.guided")}
      </Button>
      <Link icon="home" to="/" class="button">
        {t("app.home")}
      </Link>
      <Problem reason={problem} />
    </main>
  );
}
