import { backend } from "../../backend";
import { navigate } from "../../shared/router";
import { rememberWayBack } from "../pad/wayBack";

export const clubPath = (id: string, ...rest: (string | number)[]): string =>
  ["/club", id, ...rest].join("/");

/** Opens a pad, whose back button then leads to the night or else to the club. */
export function showPad(id: string, club: string, night?: string): void {
  const to = night ? clubPath(club, "night", night) : clubPath(club);
  rememberWayBack({ id, to, label: night ? "night.back" : "club.back" });
  navigate(`/pad/${id}`);
}

/** Gives a `Link` its props. On the way to a pad, its players and the organisers get its pen. */
export function gameLink({ kind, id }: { kind: string; id: string }, club: string, night?: string) {
  const openPad = async () => {
    await backend.takeClubPen({ club_id: club, pad_id: id }).catch(() => {}); // others only follow it
    showPad(id, club, night);
  };
  return { to: `/${kind}/${id}`, onFollow: kind === "pad" ? openPad : undefined };
}
