import type { ClubOnHomePage } from "../../backend";
import { t } from "../../shared/i18n";
import { Icon, Link } from "../../shared/ui";

/** Lists the reader's own clubs, and those that the server lists for everybody. */
export function Clubs({ clubs }: { clubs: ClubOnHomePage[] }) {
  if (!clubs.length) return null;
  return (
    <section class="game-list">
      <h2>{t("club.clubs")}</h2>
      <ul>
        {clubs.map(({ id, name, is_own, night, waiting_tables: count }) => (
          <li key={id}>
            <Link to={night ? `/club/${id}/night/${night}` : `/club/${id}`}>
              <span>
                <strong>{name}</strong> {night && <em class="tag">{t("night.tonight")}</em>}
                <small class="muted">
                  {count
                    ? t("club.waiting_tables", { count })
                    : t(is_own ? "club.yours" : "club.open_to_visitors")}
                </small>
              </span>
              <Icon name="next" />
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
