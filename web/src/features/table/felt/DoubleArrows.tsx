import "./doubles.css";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ShownTable } from "../playback/director";
import { curveBetween, LABEL_RADIUS, type Point } from "./geometry";

/** With more doubles than this, only the reader's own stand out. */
const MOST_LABELLED = 4;

/** Draws an arrow from each player to whoever they doubled. The seats say the same in words. */
export function DoubleArrows({ table }: { table: ShownTable }) {
  const { doubles } = table.deal;
  const own = table.seat ?? table.nearest;
  const [svg, setSvg] = useState<SVGSVGElement | null>(null);
  const [curves, setCurves] = useState<([Point, Point, Point] | null)[]>([]);
  useLayoutEffect(() => {
    const area = svg?.parentElement;
    const centre = area?.querySelector(".centre");
    if (!svg || !area || !centre) return;
    const measure = () => {
      const origin = svg.getBoundingClientRect();
      const boxOf = (element: Element | null) => {
        const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
        return { x: x - origin.x, y: y - origin.y, width, height };
      };
      const seatBox = (seat: number) => boxOf(area.querySelector(`[data-seat="${seat}"]`));
      setCurves(
        doubles.map(([by, of]) => {
          const [from, to] = [seatBox(by), seatBox(of)];
          return from.width && to.width ? curveBetween(from, to, boxOf(centre)) : null;
        }),
      );
    };
    const observer = new ResizeObserver(measure);
    for (const element of [area, centre]) observer.observe(element);
    return () => observer.disconnect();
  }, [svg, doubles.join(" "), own]);

  if (!doubles.length) return null;
  const isFaint = (pair: number[]) => doubles.length > MOST_LABELLED && !pair.includes(own ?? -1);
  const drawn = doubles.flatMap((pair, place) => {
    const curve = curves[place];
    return curve ? [{ key: pair.join(), curve, isFaint: isFaint(pair) }] : [];
  });
  return (
    <>
      <svg ref={setSvg} class="doubles" aria-hidden="true">
        {drawn.map(({ key, isFaint, curve: [from, bend, to] }) => (
          <path
            key={key}
            class={isFaint ? "line faint" : "line"}
            data-double={key}
            d={`M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`}
          />
        ))}
      </svg>
      <svg class="doubles ends" aria-hidden="true">
        {drawn.map(({ key, isFaint, curve: [, bend, to] }) => (
          <path
            key={key}
            class={isFaint ? "faint" : undefined}
            d="M3 0L-9 6L-6 0L-9 -6Z"
            transform={`translate(${to.x} ${to.y}) rotate(${degrees(bend, to)})`}
          />
        ))}
        {drawn
          .filter(({ isFaint }) => !isFaint)
          .map(({ key, curve: [from] }) => (
            <g key={key} transform={`translate(${from.x} ${from.y})`}>
              <circle r={LABEL_RADIUS} />
              <text y="3.5">×2</text>
            </g>
          ))}
      </svg>
    </>
  );
}

const degrees = (from: Point, to: Point) =>
  (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
