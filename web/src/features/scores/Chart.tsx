import "./scores.css";
import type { ComponentChildren } from "preact";
import { plain } from "../../shared/i18n";

const PLOT_TOP = 10;
export const PLOT_FOOT = 22;

/** Turns a value's place in its series, or the value itself, into a position on the drawing. */
type Scale = (value: number) => number;

interface ChartProps {
  /** The drawing's size, and where in it the plot starts and ends. */
  box: { width: number; height: number; left: number; right: number };
  /** The lines across the plot, from the bottom up. */
  levels: { at: number; name: string }[];
  /** The values at the plot's bottom and top, if they are not those of the outer levels. */
  range?: number[];
  count: number;
  /** The labels under the first value and the last. */
  ends?: string[];
  caption: string;
  children(x: Scale, y: Scale): ComponentChildren;
}

export function Chart({ box, levels, range, count, ends, caption, children }: ChartProps) {
  const [low = 0, high = 1] = range ?? [levels[0]?.at, levels.at(-1)?.at];
  const bottom = box.height - PLOT_FOOT;
  const x: Scale = (place) => box.left + ((box.right - box.left) * place) / Math.max(count - 1, 1);
  const y: Scale = (value) => bottom - ((bottom - PLOT_TOP) * (value - low)) / (high - low);
  return (
    <figure class="chart">
      <svg viewBox={`0 0 ${box.width} ${box.height}`} role="img" aria-label={caption}>
        {levels.map(({ at, name }) => (
          <g key={name} class={at ? "grid" : "grid zero"}>
            <line x1={box.left} x2={box.right} y1={y(at)} y2={y(at)} />
            <text x={box.left - 6} y={y(at) + 3} text-anchor="end">
              {name}
            </text>
          </g>
        ))}
        {ends?.map((text, end) => (
          <text key={end} x={x(end * (count - 1))} y="97%" text-anchor={end ? "end" : "start"}>
            {text}
          </text>
        ))}
        {children(x, y)}
      </svg>
      <figcaption class="muted">{caption}</figcaption>
    </figure>
  );
}

/** Gives a few round numbers that span the values. */
export function roundLevels(values: number[]): ChartProps["levels"] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((high - low) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  const marks = Array.from({ length: count }, (_, place) => (first + place) * step);
  return marks.map((at) => ({ at, name: plain(at) }));
}

const TREND_BOX = { width: 360, height: 170, left: 38, right: 352 };

export function TrendChart(props: { values: number[]; ends: string[]; caption: string }) {
  const { values, ...labels } = props;
  return (
    <Chart box={TREND_BOX} levels={roundLevels(values)} count={values.length} {...labels}>
      {(x, y) => (
        <g class="runner">
          <polyline points={values.map((value, place) => `${x(place)},${y(value)}`).join(" ")} />
          <circle cx={x(values.length - 1)} cy={y(values.at(-1) ?? 0)} r="3" />
        </g>
      )}
    </Chart>
  );
}
