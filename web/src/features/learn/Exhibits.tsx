import type { LessonChapter, LessonFrame } from "../../backend";
import { Card, CardBack } from "../../shared/cards/Card";
import { type Code, signed, t } from "../../shared/i18n";
import { tone } from "../scores/words";

const FACE_DOWN = ["a", "b", "c"];

type ExhibitsProps = Pick<LessonFrame, "exhibits"> & Pick<LessonChapter, "winner">;

/** Shows what the King is speaking of: cards with their names, and what they are worth. */
export function Exhibits({ exhibits, winner }: ExhibitsProps) {
  const most = Math.max(
    ...exhibits.map(({ cards }) => (cards ? cards.length || FACE_DOWN.length : 1)),
  );
  return (
    <ul class="exhibits paper" style={{ "--count": exhibits.length, "--cards": most }}>
      {exhibits.map(({ cards, name, points }, place) => {
        const shown = cards?.length === 0 ? FACE_DOWN : cards;
        return (
          <li key={place}>
            {shown && (
              <span class="laid-out">
                {shown.map((card) => (
                  <span key={card}>{cards?.length ? <Card card={card} /> : <CardBack />}</span>
                ))}
              </span>
            )}
            {points !== null && (
              <strong class={`number ${tone({ winner }, points)}`}>{signed(points)}</strong>
            )}
            {t(name.code as Code, name.params)}
          </li>
        );
      })}
    </ul>
  );
}
