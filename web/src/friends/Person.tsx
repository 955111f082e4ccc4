import type { ComponentChildren } from "preact";
import type { Company } from "../api/types";
import { type Code, t } from "../i18n";
import { Avatar } from "../ui/Avatar";

interface PersonProps {
  company: Company;
  seat: number;
  children?: ComponentChildren;
}

/** One seat in a list, with whatever can be done about it. */
export function Person({ company, seat, children }: PersonProps) {
  const player = company.players[seat];
  if (!player) return null;
  const notes = [
    seat === company.seat && t("friends.yourself"),
    seat === company.host && t("friends.host"),
    player.bot && t("friends.bot", { level: t(`home.levels.${player.bot}` as Code) }),
    player.is_held && t("friends.held"),
    !player.bot && !player.is_open && !player.is_connected && t("friends.not_connected"),
  ];
  return (
    <li class={player.is_open ? "person open" : "person"}>
      <span class="seat-face">
        <Avatar player={player} />
        <Connection company={company} seat={seat} />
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
export function Connection({ company, seat }: { company: Company | null; seat: number }) {
  const player = company?.players[seat];
  if (!company?.is_shared || !player || player.bot || player.is_open) return null;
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
