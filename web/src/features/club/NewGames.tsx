// The two games that any member can start: a table that waits on the club's page, and a pad.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { backend, type ClubState, type PadSeat } from "../../backend";
import { t } from "../../shared/i18n";
import { pickedPortrait } from "../../shared/look/portraits";
import { navigate } from "../../shared/router";
import { Button, Dialog, LONGEST_NAME, Problem, useAction } from "../../shared/ui";
import { Select, submitted, TextField } from "./fields";
import { GameChoice, useGameChoice } from "./GameChoice";
import { showPad } from "./pads";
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
    <Form title={t("club.open_table")} action={t("friends.open_table")} {...{ open, onClose }}>
      <p class="muted">{t("club.table_help")}</p>
      <GameChoice choice={choice} isOnline />
    </Form>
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
    showPad({ id, club: club.id });
  };
  const optionsFor = (own: PadSeat) => [
    { id: "", name: t("club.pick_member") },
    ...byName(club.members)
      .filter(({ member }) => !seats.some((seat) => seat !== own && seat.member === member))
      .map(({ member, name }) => ({ id: member, name })),
    { id: GUEST, name: t("club.a_guest") },
  ];
  const place = (seat: number, who: PadSeat) => setPicked({ ...picked, [seat]: who });
  return (
    <Form title={t("home.ways.pad")} action={t("pad.start")} {...{ open, onClose }}>
      <p class="muted">{t("club.pad_help")}</p>
      <GameChoice choice={choice} isOnline={false} />
      {seats.map((who, seat) => (
        <div key={seat} class="pad-seat">
          <Select
            label={t("night.seat", { number: seat + 1 })}
            value={who.guest === undefined ? (who.member ?? "") : GUEST}
            options={optionsFor(who)}
            onChange={(id) => place(seat, id === GUEST ? { guest: "" } : { member: id })}
          />
          {who.guest !== undefined && (
            <TextField
              label={t("club.guest_name")}
              value={who.guest}
              most={LONGEST_NAME}
              onChange={(guest) => place(seat, { guest })}
            />
          )}
        </div>
      ))}
    </Form>
  );
}

interface FormProps {
  title: string;
  action: string;
  open(): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
}

function Form({ title, action, open, onClose, children }: FormProps) {
  const { run, problem, isBusy } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submitted(() => run(open))}>
        {children}
        <Problem reason={problem} />
        <Button type="submit" class="primary large" disabled={isBusy}>
          {action}
        </Button>
      </form>
    </Dialog>
  );
}
