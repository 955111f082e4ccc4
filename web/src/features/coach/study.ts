// A position of the analysis table, and its link. Such links are a stored format.
import type { GivenPosition } from "../../backend";
import { pack, unpack } from "../../shared/packing";

/** `rules` is a preset's id or packed house rules. `lines` are other ways that the deal went. */
export type Study = Omit<GivenPosition, "rules"> & { rules: string; lines: string[][] };

const LAST = "barbu.study";

export const rulesInLink = async (source: unknown): Promise<string> =>
  typeof source === "string" ? source : pack(source);

export const rulesOfLink = async (rules: string): Promise<unknown> =>
  rules.includes(".") ? unpack(rules, "analysis.bad_link") : rules;

const listed = (items?: (string | number)[]) => items?.join(".");
const nested = (lists: string[][]) => lists.map(listed).join("/").replace(/\/+$/, "");

export function studyPath(study: Study): string {
  const { rules, players, seat, declarer, deal, at } = study;
  const parts = {
    ...{ rules, players, seat, declarer, deal },
    ...{ left: listed(study.left), owed: listed(study.owed), totals: listed(study.totals) },
    ...{ hands: nested(study.hands), moves: listed(study.moves), lines: nested(study.lines), at },
  };
  const given = Object.entries(parts).filter(([, value]) => value);
  const safe = (value: unknown) => encodeURI(String(value)).replace(/[&#+]/g, encodeURIComponent);
  return `/analysis#${given.map(([key, value]) => `${key}=${safe(value)}`).join("&")}`;
}

/** Gives null for a link that has no position. The back end checks what this reads. */
export function studyIn(fragment: string): Study | null {
  const given = new URLSearchParams(fragment.slice(1));
  const words = (text: string | null) => text?.split(".").filter(Boolean);
  const lists = (key: string) =>
    given
      .get(key)
      ?.split("/")
      .map((each) => words(each) ?? []) ?? [];
  const number = (key: string) => Math.max(Math.trunc(Number(given.get(key))), 0) || undefined;
  const numbers = (key: string) => words(given.get(key))?.map(Number);
  const rules = given.get("rules");
  if (!rules) return null;
  return {
    rules,
    players: number("players"),
    seat: number("seat") ?? 0,
    declarer: number("declarer") ?? 0,
    deal: number("deal"),
    left: words(given.get("left")),
    owed: numbers("owed"),
    totals: numbers("totals"),
    hands: lists("hands"),
    moves: words(given.get("moves")) ?? [],
    lines: lists("lines"),
    at: number("at") ?? 0,
  };
}

/** Notes the position that a table is opened from, for as long as this tab lasts. */
export const leaveStudy = (study: Study): void => sessionStorage.setItem(LAST, studyPath(study));
export const lastStudyPath = (): string => sessionStorage.getItem(LAST) ?? "/analysis";
