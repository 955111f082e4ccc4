import type { ComponentChildren } from "preact";
import type { RoomState } from "../backend";
import { type Code, t } from "../i18n";
import { Avatar } from "../ui";

interface PersonProps {
  roomState: RoomState;
  seat: number;
  children?: ComponentChildren;
}

/** One seat in a list, with whatever can be done about it. */
export function Person({ roomState, seat, children }: PersonProps) {
  const player = roomState.players[seat];
  if (!player) return null;
  const notes = [
    seat === roomState.seat && t("friends.yourself"),
    seat === roomState.host && t("friends.host"),
    player.bot && t("friends.bot", { level: t(`home.levels.${player.bot}` as Code) }),
    player.is_held && t("friends.held"),
    !player.bot && !player.is_open && !player.is_connected && t("friends.not_connected"),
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
      {children}
    </li>
  );
}

/** A full dot or a hollow one, so that it reads without colour. */
export function Connection({ roomState, seat }: { roomState: RoomState | null; seat: number }) {
  const player = roomState?.players[seat];
  if (!roomState?.is_shared || !player || player.bot || player.is_open) return null;
  const label = t(player.is_connected ? "friends.connected" : "friends.not_connected");
  return (
    <span
      class={player.is_connected ? "connection up" : "connection"}
      role="img"
      aria-label={label}
      title={label}
    />
  );
}
