import { useState } from "preact/hooks";
import { backend, type ClubState, type PadSeat } from "../../backend";
import { t } from "../../shared/i18n";
import { pickedPortrait } from "../../shared/look/portraits";
import { navigate } from "../../shared/router";
import { ActionForm, Dialog, LONGEST_NAME, Select, TextField } from "../../shared/ui";
import { GameChoice, useGameChoice } from "./GameChoice";
import { showPad } from "./paths";
import { byName } from "./words";

const GUEST = "(guest)";

interface NewGameProps {
  club: ClubState;
  onClose(): void;
}

export function NewTable({ club, onClose }: NewGameProps) {
  const choice = useGameChoice(club);
  const open = async () => {
    const body = { ...choice.body, portrait: pickedPortrait() };
    navigate(`/table/${(await backend.openClubTable({ club_id: club.id, body })).id}`);
  };
  return (
    <Dialog title={t("club.open_table")} onClose={onClose}>
      <ActionForm label={t("friends.open_table")} act={open}>
        <p class="muted">{t("club.table_help")}</p>
        <GameChoice choice={choice} isOnline />
      </ActionForm>
    </Dialog>
  );
}

export function NewPad({ club, onClose }: NewGameProps) {
  const choice = useGameChoice(club);
  const [picked, setPicked] = useState<Record<number, PadSeat>>({
    0: { member: club.own?.member },
  });
  const seats = Array.from({ length: choice.body.players }, (_, seat) => picked[seat] ?? {});
  const open = async () => {
    const body = { rules: choice.body.rules, seats };
    const { id } = await backend.openClubPad({ club_id: club.id, body });
    showPad(id, club.id);
  };
  const members = byName(club.members).map(({ member }) => member);
  const freeFor = (own: PadSeat) =>
    members.filter((id) => !seats.some((seat) => seat !== own && seat.member === id));
  const nameOf = (id: string) =>
    club.members.find(({ member }) => member === id)?.name ??
    t(id ? "club.a_guest" : "club.pick_member");
  const place = (seat: number, who: PadSeat) => setPicked({ ...picked, [seat]: who });
  return (
    <Dialog title={t("home.ways.pad")} onClose={onClose}>
      <ActionForm label={t("pad.start")} act={open}>
        <p class="muted">{t("club.pad_help")}</p>
        <GameChoice choice={choice} isOnline={false} />
        {seats.map((who, seat) => (
          <div key={seat} class="pad-seat">
            <Select
              label={t("night.seat", { number: seat + 1 })}
              value={who.guest === undefined ? (who.member ?? "") : GUEST}
              options={["", ...freeFor(who), GUEST]}
              name={nameOf}
              onChange={(id) => place(seat, id === GUEST ? { guest: "" } : { member: id })}
            />
            {who.guest !== undefined && (
              <TextField
                label={t("club.guest_name")}
                value={who.guest}
                required
                maxLength={LONGEST_NAME}
                onChange={(guest) => place(seat, { guest })}
              />
            )}
          </div>
        ))}
      </ActionForm>
    </Dialog>
  );
}
