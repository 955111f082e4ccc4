import { backend, type GameSeats } from "../../../backend";
import { plain, signed, t } from "../../../shared/i18n";
import { usePolled } from "../../../shared/ui";
import { useRoom } from "../room/room";
import type { GameProps } from "../words";

const POLL_MS = 5000;

/**
 * Gives the podium of a finished game. A club's places may differ from the totals: in duplicate
 * they go by margin, once the night is over, and a leaver is placed no better than they stood.
 */
export function useResult(table: GameProps["table"]) {
  const club = useRoom().state.value?.club;
  const club_id = table.occasion ? undefined : club?.id;
  const { value } = usePolled<Pick<GameSeats, "players">>(
    `${table.id} ${club_id}`,
    async () => (club_id ? backend.readClubGame({ club_id, game_id: table.id }) : { players: [] }),
    POLL_MS,
    ({ players }) => table.is_duplicate && !players.length,
  );
  const players = value?.players ?? [];
  if (players.length) {
    const winners = players.flatMap(({ place }, seat) => (place === 1 ? [seat] : []));
    const placings = players.map(({ place, total, margin, has_left }) => ({
      place,
      figure: margin === null ? plain(total) : signed(Math.round(margin)),
      note: has_left ? t("club.left_early") : undefined,
    }));
    const help = players[0]?.margin === null ? undefined : t("night.margin_help");
    const title = winners.length ? undefined : t("night.table_done");
    return { scores: { ...table, winners }, placings, title, help };
  }
  if (!table.is_duplicate) return { scores: table };
  return {
    scores: { ...table, winners: [] },
    placings: table.totals.map((total) => ({ figure: plain(total) })),
    title: t("night.table_done"),
    help: t("night.places_later"),
  };
}
