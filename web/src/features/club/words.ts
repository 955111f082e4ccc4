import type { Named, NightState, NightSummary, SeasonName } from "../../backend";
import { language, t } from "../../shared/i18n";

const EVENING_SECONDS = 12 * 3600;

export const nameOf = ({ member, name, is_bot }: Named & { is_bot?: boolean }): string =>
  name || t(member ? "club.former_member" : is_bot ? "club.a_bot" : "club.non_member");

export const seasonName = ({ name }: SeasonName): string => name || t("club.first_season");

export const day = (at: number): string =>
  new Date(at * 1000).toLocaleDateString(language(), { dateStyle: "medium" });

export const nightTitle = ({ is_duplicate }: NightSummary): string =>
  t(is_duplicate ? "night.duplicate_title" : "night.title");

export const rankingTitle = (
  night: Pick<NightState, "is_ranking_whole" | "ranked_deals">,
): string =>
  night.is_ranking_whole ? t("night.ranking") : t("night.so_far", { count: night.ranked_deals });

export const isThisEvening = ({ at }: NightSummary): boolean =>
  Date.now() / 1000 - at < EVENING_SECONDS;

export const decimal = (value: number, digits = 1): string =>
  value.toLocaleString(language(), { minimumFractionDigits: digits }).replace("-", "−");

export const margin = (value: number): string => (value > 0 ? "+" : "") + decimal(value);

export const signClass = (value: number): string =>
  value > 0 ? "number good" : value < 0 ? "number bad" : "number";

export const seatName = (seat: number): string => t("night.seat", { number: seat + 1 });

export const byName = <T extends { name: string }>(people: T[]): T[] =>
  people.toSorted((a, b) => a.name.localeCompare(b.name, language()));
