import { language } from ".";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

function inWords(count: number, unit: string, unitDisplay: "long" | "short" = "long"): string {
  const format = new Intl.NumberFormat(language(), { style: "unit", unit, unitDisplay });
  return format.format(count).replace(" ", "\u00a0");
}

/** Says a time exactly, in the largest unit that allows it: "90 seconds", "3 days". */
export function duration(seconds: number, length?: "short"): string {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return inWords(seconds / size, unit, length);
}

/** Rounds a time to a unit of which there are at least two: "3 days", "24 hours", "90 minutes". */
export function timeLeft(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS[3];
  return inWords(Math.max(Math.round(seconds / size), 0), unit);
}
