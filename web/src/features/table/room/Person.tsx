import type { ComponentChildren } from "preact";
import type { RoomState } from "../../../backend";
import { strengthOf } from "../../../shared/court";
import { t } from "../../../shared/i18n";
import { Avatar } from "../../../shared/ui";
import { isMuted } from "./people/muted";
import { PersonButton } from "./people/PersonDialog";

interface PersonProps {
  roomState: RoomState;
  seat: number;
  showsReady?: boolean;
  children?: ComponentChildren;
}

export function Person({ roomState, seat, showsReady, children }: PersonProps) {
  const player = roomState.players[seat];
  if (!player) return null;
  const isPerson = !player.bot && !player.is_open;
  const notes = [
    seat === roomState.seat && t("friends.yourself"),
    seat === roomState.host && t("friends.host"),
    player.bot && t("friends.bot", { level: strengthOf(player.bot) }),
    player.is_outside_bot && t("friends.outside_bot"),
    player.is_held && t("friends.held"),
    isMuted(player.who) && t("person.muted"),
    showsReady && isPerson && !roomState.unready.includes(seat) && t("friends.ready"),
    isPerson && !player.is_connected && !roomState.is_slow && t(absence(roomState, seat)),
  ];
  return (
    <li class={player.is_open ? "person open" : "person"}>
      <span class="seat-face">
        <Avatar player={player} />
        <Connection roomState={roomState} seat={seat} />
      </span>
      <span class="person-name">
        <strong class="ellipsis">{player.is_open ? t("friends.open_seat") : player.name}</strong>
        <small class="muted">{notes.filter(Boolean).join(" · ")}</small>
      </span>
      <PersonButton who={player.who} name={player.name} />
      {children}
    </li>
  );
}

/** Whoever has yet to come to a rematch may well be reading the last result. */
const absence = ({ unready }: RoomState, seat: number) =>
  unready.includes(seat) ? "friends.unready" : "friends.not_connected";

/** Shows a connection as a full dot or a hollow one, so that it reads without colour. */
export function Connection({ roomState, seat }: { roomState: RoomState | null; seat: number }) {
  const player = roomState?.players[seat];
  if (!roomState?.is_shared || !player || player.bot || player.is_open) return null;
  if (roomState.is_slow && !player.is_connected) return null;
  const label = t(player.is_connected ? "friends.connected" : absence(roomState, seat));
  return (
    <span
      class={player.is_connected ? "connection up" : "connection"}
      role="img"
      aria-label={label}
      title={label}
    />
  );
}
