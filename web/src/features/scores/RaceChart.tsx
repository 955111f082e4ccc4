import { plain, t } from "../../shared/i18n";
import { runningTotals, type Scores } from "./standings";

const [WIDTH, HEIGHT] = [360, 210];
const PLOT = { left: 38, right: 292, top: 10, bottom: 188 };
const LABEL_HEIGHT = 13;
const LONGEST_LABEL = 9;
/** Each line has its own dashes too, and its name at its end, so that colour is never needed. */
const LINES = [
  { stroke: "#14573f", dashes: "none" },
  { stroke: "#b3202a", dashes: "7 3" },
  { stroke: "#1f55b5", dashes: "1 4" },
  { stroke: "#8a5a00", dashes: "9 4 1 4" },
  { stroke: "#71309c", dashes: "3 4" },
  { stroke: "#33363b", dashes: "14 4" },
  { stroke: "#00707a", dashes: "5 6" },
  { stroke: "#b0377c", dashes: "12 4 1 4 1 4" },
  { stroke: "#566b00", dashes: "1 7" },
  { stroke: "#b04a00", dashes: "20 6" },
];

/** The totals after each deal. Up is always better, whichever total wins. */
export function RaceChart({ scores }: { scores: Scores }) {
  const totals = runningTotals(scores);
  const marks = gridMarks(Math.min(...totals.flat()), Math.max(...totals.flat()));
  const [low = 0, high = 1] = [marks[0], marks.at(-1)];
  const deals = Math.max(totals.length - 1, 1);
  const x = (deal: number) => PLOT.left + ((PLOT.right - PLOT.left) * deal) / deals;
  const y = (total: number) => {
    const share = (total - low) / (high - low);
    return PLOT.top + (PLOT.bottom - PLOT.top) * (scores.winner === "highest" ? 1 - share : share);
  };
  const labelHeights = spreadOut(scores.totals.map(y));
  return (
    <figure class="race">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={t("end.race_caption")}>
        {marks.map((mark) => (
          <g key={mark} class={mark === 0 ? "grid zero" : "grid"}>
            <line x1={PLOT.left} x2={PLOT.right} y1={y(mark)} y2={y(mark)} />
            <text x={PLOT.left - 5} y={y(mark) + 3} text-anchor="end">
              {plain(mark)}
            </text>
          </g>
        ))}
        {[...totals.keys()]
          .filter((deal) => deal > 0 && deal % Math.ceil(deals / 8) === 0)
          .map((deal) => (
            <text key={deal} x={x(deal)} y={HEIGHT - 6} text-anchor="middle">
              {deal}
            </text>
          ))}
        {scores.players.map(({ name }, seat) => (
          <g key={seat} class="runner" style={{ color: LINES[seat]?.stroke }}>
            <polyline
              points={totals.map((row, deal) => `${x(deal)},${y(row[seat] ?? 0)}`).join(" ")}
              stroke-dasharray={LINES[seat]?.dashes}
            />
            <circle cx={x(deals)} cy={y(scores.totals[seat] ?? 0)} r="3" />
            <text x={PLOT.right + 7} y={(labelHeights[seat] ?? 0) + 4}>
              {shortened(name)}
            </text>
          </g>
        ))}
      </svg>
      <figcaption class="muted">{t("end.race_caption")}</figcaption>
    </figure>
  );
}

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

/** A few round numbers that span the range. */
export function gridMarks(low: number, high: number): number[] {
  const rough = Math.max((high - low) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, place) => (first + place) * step);
}

/** Moves labels apart until none overlap, keeping their order and staying on the chart. */
function spreadOut(heights: number[]): number[] {
  const order = [...heights.keys()].sort((a, b) => (heights[a] ?? 0) - (heights[b] ?? 0));
  const spread = [...heights];
  let lowest = -Infinity;
  order.forEach((seat, place) => {
    const floor = PLOT.bottom - (order.length - 1 - place) * LABEL_HEIGHT;
    lowest = Math.min(Math.max(heights[seat] ?? 0, lowest + LABEL_HEIGHT), floor);
    spread[seat] = lowest;
  });
  return spread;
}
