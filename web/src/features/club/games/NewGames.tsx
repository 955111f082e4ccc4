import { useState } from "preact/hooks";
import { backend, type ClubState } from "../../../backend";
import { language, t } from "../../../shared/i18n";
import { newId } from "../../../shared/ids";
import { pickedPortrait } from "../../../shared/look/portraits";
import { navigate } from "../../../shared/router";
import { ActionForm, Dialog, PointsField, Switch, useLoaded } from "../../../shared/ui";
import { clubPath, showPad } from "../paths";
import { seatName } from "../words";
import { dayOf, timeOn, type When, WhenFields, type Who, WhoField } from "./fields";
import { GameChoice, useGameChoice } from "./GameChoice";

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

interface NewPadProps extends NewGameProps {
  /** It starts as the form for a game from paper, and calls this once that is saved. */
  onEntered?(): void;
}

export function NewPad({ club, onClose, onEntered }: NewPadProps) {
  const club_id = club.id;
  const choice = useGameChoice(club);
  const [isOver, setOver] = useState(Boolean(onEntered));
  const [picked, setPicked] = useState<Record<number, Who>>({ 0: { member: club.own?.member } });
  const [points, setPoints] = useState<Record<number, number>>({});
  const [picksWhen, setWhen] = useState<When>();
  const seasons = useLoaded(club_id, () => backend.readStandings({ club_id })).value?.seasons;
  // Both stay as they are, so that the server knows a second try after a lost reply.
  const [{ attempt, now }] = useState(() => ({ attempt: newId(), now: Date.now() / 1000 }));
  const when = picksWhen ?? { day: dayOf(now), season: seasons?.length ?? 1 };
  const seats = Array.from({ length: choice.body.players }, (_, seat) => picked[seat]);
  const open = async () => {
    const body = { attempt, rules: choice.body.rules, seats: seats.map((who) => who ?? {}) };
    if (!isOver) return showPad((await backend.openClubPad({ club_id, body })).id, club_id);
    const totals = seats.map((_, seat) => points[seat] ?? 0);
    const dated = picksWhen && { at: timeOn(when.day, now), season: when.season };
    await backend.openClubPad({ club_id, body: { ...body, totals, ...dated }, lang: language() });
    onEntered?.();
    navigate(clubPath(club_id, "standings", ...(dated ? [dated.season] : [])), { replace: true });
    onClose();
  };
  const freeFor = (own: Who) =>
    club.members.filter(({ member }) => !seats.some((s) => s !== own && s?.member === member));
  return (
    <Dialog title={t(isOver ? "club.enter_result" : "home.ways.pad")} onClose={onClose}>
      <ActionForm label={t(isOver ? "club.save_result" : "pad.start")} act={open}>
        {!onEntered && (
          <>
            <p class="muted">{t("club.pad_help")}</p>
            <Switch label={t("club.only_totals")} value={isOver} onChange={setOver} />
          </>
        )}
        <GameChoice choice={choice} isOnline={false} />
        {seats.map((who, seat) => (
          <div key={seat} class="seat-line">
            <WhoField
              label={seatName(seat)}
              members={freeFor(who)}
              others={["guest"]}
              value={who}
              onChange={(who) => setPicked({ ...picked, [seat]: who })}
            />
            {isOver && (
              <PointsField
                label={seatName(seat)}
                value={points[seat]}
                onChange={(total) => setPoints({ ...points, [seat]: total })}
              />
            )}
          </div>
        ))}
        {isOver && club.own?.is_organiser && seasons && (
          <WhenFields seasons={seasons} value={when} onChange={setWhen} />
        )}
      </ActionForm>
    </Dialog>
  );
}
