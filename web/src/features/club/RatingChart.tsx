import type { RatingAt } from "../../backend";
import { t } from "../../shared/i18n";
import { TrendChart } from "../scores/TrendChart";
import { day } from "./words";

const FIRST_RATING = 1000;

export function RatingChart({ history }: { history: RatingAt[] }) {
  const ends = [history[0], history.at(-1)].map((each) => day(each?.at ?? 0));
  return (
    <TrendChart
      values={[FIRST_RATING, ...history.map(({ rating }) => rating)]}
      ends={[...new Set(ends)]}
      caption={t("club.rating_history")}
    />
  );
}
