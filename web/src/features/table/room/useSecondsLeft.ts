import { useEffect, useState } from "preact/hooks";

const LONG_MS = 120_000;

/** Counts the seconds until `deadline`, which is by `performance.now`. It ticks slowly at first. */
export function useSecondsLeft(deadline: number | null): number {
  const [, tick] = useState(0);
  const left = deadline === null ? 0 : Math.max(deadline - performance.now(), 0);
  const pause = left > LONG_MS ? 5000 : 250;
  useEffect(() => {
    const timer = left ? setInterval(() => tick(performance.now()), pause) : undefined;
    return () => clearInterval(timer);
  }, [left > 0, pause]);
  return Math.ceil(left / 1000);
}
