import type { Review } from "../../backend";
import { t } from "../../shared/i18n";
import { Link } from "../../shared/ui";
import { PrincipleLink } from "../coach/Options";
import { reviewPath } from "../coach/paths";
import { rounded } from "../coach/words";

export function Leaks({ review }: { review: Review }) {
  const { id, seat, summary } = review;
  if (!summary.leaks.length) return null;
  return (
    <>
      <h2>{t("review.leaks")}</h2>
      {summary.leaks.map(({ principle, times, cost, decisions }) => (
        <details key={principle} class="more leak">
          <summary>
            {t("review.leak", {
              lapse: t(`principle.${principle}.lapse`),
              times,
              count: rounded(cost),
            })}
          </summary>
          <PrincipleLink id={principle} />
          <div class="places-of-leak">
            {decisions.map(({ deal, index }) => (
              <Link key={`${deal} ${index}`} to={reviewPath(id, seat, deal, index)} class="button">
                {t("review.place", { deal: deal + 1, move: index + 1 })}
              </Link>
            ))}
          </div>
        </details>
      ))}
    </>
  );
}
