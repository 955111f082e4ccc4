import type { RatedGame } from "../../backend";
import { language, t } from "../../shared/i18n";
import { Chart } from "../scores/Chart";
import { levelsOf, type Marks } from "./Scale";

const BOX = { width: 300, height: 170, left: 62, right: 294 };
const SMOOTHED = 10;
/** An older date needs its year. */
const OLD_SECONDS = 300 * 24 * 3600;

export const dayOf = ({ played_at }: { played_at: number }): string =>
  new Date(played_at * 1000).toLocaleDateString(language(), {
    day: "numeric",
    month: "short",
    year: Date.now() / 1000 - played_at > OLD_SECONDS ? "numeric" : undefined,
  });

/** Draws a dot for each game, and a running average of those played without hints. */
export function Trend({ games, marks }: { games: RatedGame[]; marks: Marks }) {
  const dots = games.map((game, place) => ({ ...game, place }));
  const own = dots.filter(({ has_hints }) => !has_hints);
  const averages = own.map(({ place }, count) => {
    const last = own.slice(Math.max(count + 1 - SMOOTHED, 0), count + 1);
    return { place, mean: last.reduce((sum, { quality }) => sum + quality, 0) / last.length };
  });
  const rings = own.length < dots.length ? t("progress.rings") : "";
  return (
    <Chart
      box={BOX}
      levels={levelsOf(marks)}
      range={[0, 100]}
      count={games.length}
      ends={[...games.slice(0, 1), ...games.slice(-1)].map(dayOf)}
      caption={`${t("progress.trend_help", { count: SMOOTHED })} ${rings}`}
    >
      {(x, y) => (
        <g class="quality-trend">
          {dots.map(({ id, place, quality, has_hints }) => (
            <circle
              key={id}
              class={has_hints ? "hinted" : undefined}
              cx={x(place)}
              cy={y(quality)}
              r={dots.length > 60 ? 1.6 : 3}
            />
          ))}
          <polyline
            points={averages.map(({ place, mean }) => `${x(place)},${y(mean)}`).join(" ")}
          />
        </g>
      )}
    </Chart>
  );
}
