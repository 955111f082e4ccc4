import { t } from "../../../shared/i18n";
import { Link } from "../../../shared/ui";
import { useRoom } from "./room";

/** Leads from a club's table to its night, or else to the club. */
export function ClubLink({ isMain }: { isMain?: boolean }) {
  const club = useRoom().state.value?.club;
  if (!club) return null;
  return (
    <Link
      icon="shield"
      to={club.night ? `/club/${club.id}/night/${club.night}` : `/club/${club.id}`}
      class={isMain ? "button primary large" : "button"}
      data-action="club"
    >
      {t(club.night ? "night.back" : "club.back")}
    </Link>
  );
}
