import "./progress.css";
import type { Review } from "../../backend";
import { type Code, t } from "../../shared/i18n";
import { Icon, Link } from "../../shared/ui";
import { drillPath, principlePath } from "../coach/paths";

export type Marks = Record<string, number>;

/** A figure this close to a bot's mark is said to be level with it. */
const NEAR = 4;
/** One game's figure is not exact enough to tell those below this apart. */
export const LEAST_SHOWN = 10;

export const shownFigure = (figure: number): string =>
  figure < LEAST_SHOWN ? `<\u00a0${LEAST_SHOWN}` : String(figure);

const allLevels = (marks: Marks) =>
  Object.entries(marks)
    .map(([id, at]) => ({ id, name: t(`home.levels.${id}` as Code), at }))
    .sort((one, other) => one.at - other.at);

/** The levels to aim for. The lowest is where the scale begins, and nobody is compared with it. */
export const levelsOf = (marks: Marks) => allLevels(marks).slice(1);

function inWords(figure: number, marks: Marks): string {
  if (figure < LEAST_SHOWN) return t("progress.first_steps");
  const levels = levelsOf(marks);
  const next = levels.find(({ at }) => at + NEAR >= figure) ?? levels.at(-1);
  const isReached = !next || figure >= next.at - NEAR;
  return t(isReached ? "progress.level_with" : "progress.on_the_way", { level: next?.name });
}

export function Scale({ figure, marks, note }: { figure: number; marks: Marks; note?: string }) {
  const stage = allLevels(marks).findLast(({ at }) => at - NEAR <= figure);
  return (
    <div class="quality">
      <p class="quality-figure">
        {figure >= LEAST_SHOWN && <b>{figure}</b>}
        <span>
          <strong class="block">{t(`progress.stages.${stage?.id}` as Code)}</strong>
          {inWords(figure, marks)} {note && <span class="muted">{note}</span>}
        </span>
      </p>
      <div class="quality-scale" aria-hidden="true" style={{ "--at": figure }}>
        {levelsOf(marks).map(({ name, at }) => (
          <span key={name} style={{ "--at": at }}>
            <small>{name}</small>
          </span>
        ))}
      </div>
    </div>
  );
}

export function NextStep({ principle }: { principle: string | null }) {
  if (!principle) return <p>{t("progress.no_next")}</p>;
  return (
    <div class="next-step stack">
      <h3>
        <Icon name="bulb" /> {t("progress.next")}
      </h3>
      <p>
        <strong class="block">{t(`principle.${principle}.name` as Code)}</strong>
        {t(`principle.${principle}.idea` as Code)}
      </p>
      <div class="buttons">
        <Link to={principlePath(principle)} class="button">
          {t("progress.example")}
        </Link>
        <Link to={drillPath(principle)} class="button primary">
          {t("progress.practise")}
        </Link>
      </div>
    </div>
  );
}

export function GameQuality({ review: { quality } }: { review: Review }) {
  if (quality.figure === null) return null;
  const note = quality.has_hints ? t("progress.played_with_hints") : undefined;
  return (
    <section class="sheet paper stack">
      <h2>{t("progress.quality")}</h2>
      <Scale figure={quality.figure} marks={quality.marks} note={note} />
      <NextStep principle={quality.work_on} />
      <p class="muted small">
        {t("progress.one_game")} <Link to="/coach">{t("progress.title")}</Link>
      </p>
    </section>
  );
}
