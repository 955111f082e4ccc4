import "../scores/scores.css";
import type { RatedGame } from "../../backend";
import { language, t } from "../../shared/i18n";
import { levelsOf, type Marks } from "./Scale";

const [WIDTH, HEIGHT] = [300, 170];
const PLOT = { left: 62, right: 294, top: 6, bottom: 150 };
const SMOOTHED = 10;

export const dayOf = ({ played_at }: RatedGame): string =>
  new Date(played_at * 1000).toLocaleDateString(language(), { day: "numeric", month: "short" });

/** A dot a game, the earliest first, and a line through those without hints. */
export function Trend({ games, marks }: { games: RatedGame[]; marks: Marks }) {
  const y = (figure: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * figure) / 100;
  const step = (PLOT.right - PLOT.left) / (games.length - 1);
  const dots = games.map((game, place) => ({ ...game, x: PLOT.left + step * place }));
  const own = dots.filter(({ has_hints }) => !has_hints);
  const line = own.map(({ x }, place) => {
    const last = own.slice(Math.max(place + 1 - SMOOTHED, 0), place + 1);
    return `${x},${y(last.reduce((sum, { quality }) => sum + quality, 0) / last.length)}`;
  });
  const caption = t("progress.trend_help", { count: SMOOTHED });
  return (
    <figure class="race quality-trend">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={caption}>
        {levelsOf(marks).map(({ name, at }) => (
          <g key={name} class="grid">
            <line x1={PLOT.left} x2={PLOT.right} y1={y(at)} y2={y(at)} />
            <text x={PLOT.left - 7} y={y(at) + 3} text-anchor="end">
              {name}
            </text>
          </g>
        ))}
        {[dots[0], dots.at(-1)].map(
          (dot, end) =>
            dot && (
              <text key={end} x={dot.x} y={HEIGHT - 4} text-anchor={end ? "end" : "start"}>
                {dayOf(dot)}
              </text>
            ),
        )}
        {dots.map(({ id, x, quality, has_hints }) => (
          <circle
            key={id}
            class={has_hints ? "hinted" : undefined}
            cx={x}
            cy={y(quality)}
            r={dots.length > 60 ? 1.6 : 3}
          />
        ))}
        <polyline points={line.join(" ")} />
      </svg>
      <figcaption class="muted">
        {caption} {own.length < dots.length && t("progress.rings")}
      </figcaption>
    </figure>
  );
}
