import "./scores.css";
import { plain } from "../../shared/i18n";
import { gridMarks } from "./RaceChart";

const [WIDTH, HEIGHT] = [360, 170];
const PLOT = { left: 38, right: 352, top: 10, bottom: 148 };

interface TrendProps {
  values: number[];
  /** Under the first value, and under the last. */
  ends: string[];
  caption: string;
}

/** One figure, game after game. */
export function TrendChart({ values, ends, caption }: TrendProps) {
  const marks = gridMarks(Math.min(...values), Math.max(...values));
  const [low = 0, high = 1] = [marks[0], marks.at(-1)];
  const last = values.length - 1;
  const x = (place: number) => PLOT.left + ((PLOT.right - PLOT.left) * place) / Math.max(last, 1);
  const y = (value: number) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / (high - low);
  return (
    <figure class="race">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={caption}>
        {marks.map((mark) => (
          <g key={mark} class="grid">
            <line x1={PLOT.left} x2={PLOT.right} y1={y(mark)} y2={y(mark)} />
            <text x={PLOT.left - 5} y={y(mark) + 3} text-anchor="end">
              {plain(mark)}
            </text>
          </g>
        ))}
        {ends.map((text, end) => (
          <text key={text} x={x(end * last)} y={HEIGHT - 6} text-anchor={end ? "end" : "start"}>
            {text}
          </text>
        ))}
        <g class="runner" style={{ color: "var(--accent)" }}>
          <polyline points={values.map((value, place) => `${x(place)},${y(value)}`).join(" ")} />
          <circle cx={x(last)} cy={y(values[last] ?? 0)} r="3" />
        </g>
      </svg>
      <figcaption class="muted">{caption}</figcaption>
    </figure>
  );
}
