import "./progress.css";
import type { Review } from "../../backend";
import { type Code, t } from "../../shared/i18n";
import { Link } from "../../shared/ui";

export type Marks = Record<string, number>;

/** A figure this close to a bot's mark is said to be level with it. */
const NEAR = 4;

export const levelsOf = (marks: Marks) =>
  Object.entries(marks)
    .map(([level, at]) => ({ name: t(`home.levels.${level}` as Code), at }))
    .sort((one, other) => one.at - other.at);

function inWords(figure: number, marks: Marks): string {
  const levels = levelsOf(marks);
  const near = levels.find(({ at }) => Math.abs(at - figure) <= NEAR);
  const [below, above] = [
    levels.findLast(({ at }) => at < figure),
    levels.find(({ at }) => at > figure),
  ];
  if (!near && below && above) return t("progress.between", { low: below.name, high: above.name });
  return t("progress.level_with", { level: (near ?? below ?? above)?.name });
}

export function Scale({ figure, marks, note }: { figure: number; marks: Marks; note?: string }) {
  return (
    <div class="quality">
      <p class="quality-figure">
        <b>{figure}</b>
        <span>
          <strong>{inWords(figure, marks)}</strong>
          {note && <small class="muted block">{note}</small>}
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

export function GameQuality({ review: { quality } }: { review: Review }) {
  if (quality.figure === null) return null;
  const note = quality.has_hints ? t("progress.played_with_hints") : undefined;
  return (
    <section class="sheet paper stack">
      <h2>{t("progress.quality")}</h2>
      <Scale figure={quality.figure} marks={quality.marks} note={note} />
      <p class="muted small">
        {t("progress.one_game")} <Link to="/coach">{t("progress.title")}</Link>
      </p>
    </section>
  );
}
