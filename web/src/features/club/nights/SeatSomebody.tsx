import { useState } from "preact/hooks";
import { backend, type NightState } from "../../../backend";
import { t } from "../../../shared/i18n";
import { ActionForm, Dialog, Problem, Select, useLoaded } from "../../../shared/ui";
import { type Who, WhoField } from "../games/fields";
import { nameOf } from "../words";

interface SeatProps {
  club_id: string;
  night: NightState;
  onChanged(): void;
  onClose(): void;
}

/** Lets an organiser put a latecomer in the seat of a bot, or of somebody who has gone. */
export function SeatSomebody({ club_id, night, onChanged, onClose }: SeatProps) {
  const loaded = useLoaded(club_id, () => backend.readClub({ club_id }));
  const [who, setWho] = useState<Who>();
  const [picked, setPicked] = useState("");
  const isOnline = night.kind === "table";
  const seats = night.tables
    .filter((table) => !table.is_over)
    .flatMap((table) =>
      table.seats.map((holder, seat) => ({ key: `${table.id}/${seat}`, table, seat, holder })),
    );
  const free = seats.filter(
    ({ holder: h }) => !isOnline || h.is_bot || h.has_stand_in || h.is_away,
  );
  const members = (loaded.value?.members ?? []).filter(
    ({ member, has_device }) =>
      (has_device || !isOnline) && !seats.some(({ holder }) => holder.member === member),
  );
  const seatOf = (key: string) => seats.find((each) => each.key === key);
  const describe = (key: string) => {
    const { table, holder } = seatOf(key) ?? {};
    if (!table || !holder) return t("club.pick_member");
    const state = holder.is_bot ? t("club.bot") : isOnline && t("night.away");
    const name = state ? `${nameOf(holder)} (${state})` : nameOf(holder);
    return `${t("night.table", { number: table.number })} · ${name}`;
  };
  const save = async () => {
    const place = seatOf(picked);
    if (!place || !who) return setPicked("");
    await backend.seatPlayer({ club_id, game_id: place.table.id, seat: place.seat, body: who });
    onChanged();
    onClose();
  };
  const hasNobody = loaded.value && isOnline && !members.length;
  const obstacle = !free.length ? "night.no_seat_free" : hasNobody && "night.nobody_free";
  return (
    <Dialog title={t("night.seat_somebody")} onClose={onClose}>
      <Problem reason={loaded.problem} retry={loaded.reload} />
      {obstacle ? (
        <p>{t(obstacle)}</p>
      ) : (
        <ActionForm label={t("night.seat_them")} act={save}>
          <WhoField
            label={t("night.newcomer")}
            members={members}
            others={isOnline ? [] : ["guest"]}
            value={who}
            onChange={setWho}
          />
          <Select
            label={t("night.in_place_of")}
            options={["", ...free.map(({ key }) => key)]}
            value={picked}
            name={describe}
            onChange={setPicked}
          />
          <p class="muted small">{t("night.seating_help")}</p>
        </ActionForm>
      )}
    </Dialog>
  );
}
