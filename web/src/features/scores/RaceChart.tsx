import { t } from "../../shared/i18n";
import { Chart, PLOT_FOOT, roundLevels } from "./Chart";
import { runningTotals, type Scores } from "./standings";
import { nameOf } from "./words";

const BOX = { width: 360, height: 210, left: 38, right: 292 };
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

/** Draws the totals after each deal. Up is always better, whichever total wins. */
export function RaceChart({ scores }: { scores: Scores }) {
  const totals = runningTotals(scores);
  const levels = roundLevels(totals.flat());
  if (scores.winner === "lowest") levels.reverse();
  const deals = Math.max(totals.length - 1, 1);
  const numbered = [...totals.keys()].filter((deal) => deal && deal % Math.ceil(deals / 8) === 0);
  return (
    <Chart box={BOX} levels={levels} count={totals.length} caption={t("end.race_caption")}>
      {(x, y) => [
        numbered.map((deal) => (
          <text key={deal} x={x(deal)} y="97%" text-anchor="middle">
            {deal}
          </text>
        )),
        spreadOut(scores.totals.map(y)).map((labelHeight, seat) => (
          <g key={seat} class="runner" style={{ color: LINES[seat]?.stroke }}>
            <polyline
              points={totals.map((row, deal) => `${x(deal)},${y(row[seat] ?? 0)}`).join(" ")}
              stroke-dasharray={LINES[seat]?.dashes}
            />
            <circle cx={x(deals)} cy={y(scores.totals[seat] ?? 0)} r="3" />
            <text x={BOX.right + 7} y={labelHeight + 4}>
              {shortened(nameOf(scores, seat))}
            </text>
          </g>
        )),
      ]}
    </Chart>
  );
}

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

/** Moves labels apart until none overlap, keeping their order and staying on the chart. */
function spreadOut(heights: number[]): number[] {
  const order = [...heights.keys()].sort((a, b) => (heights[a] ?? 0) - (heights[b] ?? 0));
  const spread = [...heights];
  let lowest = -Infinity;
  order.forEach((seat, place) => {
    const floor = BOX.height - PLOT_FOOT - (order.length - 1 - place) * LABEL_HEIGHT;
    lowest = Math.min(Math.max(heights[seat] ?? 0, lowest + LABEL_HEIGHT), floor);
    spread[seat] = lowest;
  });
  return spread;
}
