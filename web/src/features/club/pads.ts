// Opening a club's pad.
import { backend } from "../../backend";
import { navigate } from "../../shared/router";
import { rememberWayBack } from "../pad/wayBack";
import { clubPath } from "./paths";

interface ClubPad {
  id: string;
  club: string;
  night?: string;
}

export function showPad({ id, club, night }: ClubPad): void {
  const to = night ? clubPath(club, "night", night) : clubPath(club);
  rememberWayBack({ id, to, label: night ? "night.back" : "club.back" });
  navigate(`/pad/${id}`);
}

/** Its players and the organisers get a pen. Anybody else follows it. */
export async function openPad(pad: ClubPad): Promise<void> {
  await backend.takeClubPen({ club_id: pad.club, pad_id: pad.id }).catch(() => {});
  showPad(pad);
}
