// Why a seat scored what it did, in lines that add up to its score.
import type { DealResult } from "../backend";
import { signed, t } from "../i18n";
import type { Scores } from "./standings";
import { nameOf, takenInWords } from "./words";

export interface Reason {
  text: string;
  /** The comparison behind a double. */
  detail?: string;
  points?: number;
}

export function reasons(scores: Scores, result: DealResult, seat: number): Reason[] {
  const raw = result.raw[seat] ?? 0;
  const lines = (result.taken[seat] ?? []).map(
    (taken): Reason => ({ text: takenInWords(taken), points: taken.points }),
  );
  if (result.out) {
    const place = result.out.indexOf(seat) + 1;
    const text = place ? t("price.place", { place }) : t("summary.not_out");
    lines.push({ text, points: raw || undefined });
  }
  if (!lines.length) lines.push({ text: t("summary.nothing") });
  if (result.sweeper === seat) {
    const taken = lines.reduce((sum, { points = 0 }) => sum + points, 0);
    lines.push({ text: t("summary.sweep", { before: taken, after: raw }), points: raw - taken });
  }
  return [...lines, ...scores.players.flatMap((_, other) => pair(scores, result, seat, other))];
}

/** What two seats settle between them, whichever doubled, or both. */
function pair(scores: Scores, result: DealResult, seat: number, other: number): Reason[] {
  const own = result.settlements.find(({ by, of }) => by === seat && of === other);
  const theirs = result.settlements.find(({ by, of }) => by === other && of === seat);
  if (!own && !theirs) return [];
  const kind = own && theirs ? "both" : own ? "own" : "theirs";
  const person = other === scores.seat ? "you" : "they";
  const compared = { own: signed(result.raw[seat] ?? 0), theirs: signed(result.raw[other] ?? 0) };
  return [
    {
      text: t(`summary.doubles.${kind}.${person}`, { name: nameOf(scores, other) }),
      detail: t(kind === "both" ? "summary.compared_twice" : "summary.compared", compared),
      points: (own?.points ?? 0) - (theirs?.points ?? 0),
    },
  ];
}
