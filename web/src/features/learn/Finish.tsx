import { lineUp, MEMBERS } from "../../shared/court";
import { t } from "../../shared/i18n";
import { Confetti } from "../../shared/look/Confetti";
import { KingSays } from "../../shared/look/King";
import { navigate } from "../../shared/router";
import { openTable } from "../../shared/seats";
import { ownName } from "../../shared/settings";
import { ActionButton, Link, PageTitle } from "../../shared/ui";
import { type Course, sourceOf } from "./place";

/** So many of the court are fit for somebody who has just learnt the game. */
const GENTLEST = 3;

export function Finish({ course }: { course: Course }) {
  const play = async (kind: { short: true } | { guided: true }) => {
    const seats = ["me", ...lineUp(MEMBERS.slice(0, GENTLEST), course.players - 1)];
    const id = await openTable({ rules: sourceOf(course), name: ownName(), seats, ...kind });
    navigate(`/table/${id}`, { replace: true });
  };
  return (
    <main class="page lesson-page">
      <Confetti />
      <PageTitle text={t("learn.titles.end")} />
      <KingSays mood="laughing" line={t("learn.ready")} />
      <ActionButton class="primary large" data-action="play" act={() => play({ short: true })}>
        {t("learn.play")}
      </ActionButton>
      <ActionButton icon="bulb" act={() => play({ guided: true })}>
        {t("learn.guided")}
      </ActionButton>
      <Link icon="home" to="/" class="button">
        {t("app.home")}
      </Link>
    </main>
  );
}
