// A watcher can ask for their own seat back, give a name, or ask for a bot's seat.
import "./guests.css";
import { useState } from "preact/hooks";
import type { RoomState } from "../../../../backend";
import { t } from "../../../../shared/i18n";
import {
  ActionButton,
  Avatar,
  Button,
  Dialog,
  NameField,
  Problem,
  useAction,
} from "../../../../shared/ui";
import { ToThisDevice } from "../../../player/Switching";
import { useRoom } from "../room";
import {
  absentSeats,
  askForSeat,
  botsSeats,
  giveName,
  nameAt,
  ownGuest,
  requestInWords,
} from "./guests";

/** Takes the place of the hand, for a watcher. */
export function WatcherBar() {
  const roomState = useRoom().state.value;
  const [isJoining, setJoining] = useState(false);
  const guest = ownGuest(roomState);
  if (!roomState) return <p class="watching muted">{t("friends.watching")}</p>;
  if (guest && guest.seat !== null) return <Request roomState={roomState} class="watching" />;
  return (
    <div class="watching request">
      <p class={guest?.outcome ? undefined : "muted"} role="status">
        {requestInWords(roomState) ?? t("switching.watching")}
      </p>
      <div>
        <SwitchHere roomState={roomState} />
        {roomState.is_shared && (!guest?.name || botsSeats(roomState).length > 0) && (
          <Button onClick={() => setJoining(true)}>{t("guests.join")}</Button>
        )}
      </div>
      {isJoining && (
        <Dialog title={t("guests.join")} onClose={() => setJoining(false)}>
          <JoinIn roomState={roomState} onDone={() => setJoining(false)} />
        </Dialog>
      )}
    </div>
  );
}

/** Lets a watcher get back to their own seat, on a page with no felt. */
export function SeatRecovery({ roomState }: { roomState: RoomState }) {
  const guest = ownGuest(roomState);
  if (guest && guest.seat !== null) return <Request roomState={roomState} class="sheet paper" />;
  return (
    <div class="request sheet paper">
      <p role="status">{requestInWords(roomState) ?? t("guests.have_seat")}</p>
      <SwitchHere roomState={roomState} />
    </div>
  );
}

function Request({ roomState, class: place }: { roomState: RoomState; class: string }) {
  const room = useRoom();
  return (
    <div class={`request ${place}`}>
      <p role="status">{requestInWords(roomState)}</p>
      <ActionButton act={() => askForSeat(room, null)}>{t("app.cancel")}</ActionButton>
    </div>
  );
}

function SwitchHere({ roomState }: { roomState: RoomState }) {
  const { id } = useRoom();
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t("switching.title")}</Button>
      {isOpen && (
        <Dialog title={t("switching.title")} onClose={close}>
          <ToThisDevice table={id}>
            {roomState.is_shared ? (
              <OwnSeats roomState={roomState} onAsked={close} />
            ) : (
              <p>{t("switching.recovery_only")}</p>
            )}
          </ToThisDevice>
        </Dialog>
      )}
    </>
  );
}

function OwnSeats({ roomState, onAsked }: { roomState: RoomState; onAsked(): void }) {
  const room = useRoom();
  return (
    <>
      <p>{t("guests.own_help")}</p>
      {absentSeats(roomState).map((seat) => (
        <ActionButton
          key={seat}
          class="large seat-offer"
          act={() => askForSeat(room, seat).then(onAsked)}
        >
          <Avatar player={roomState.players[seat]} />
          {t("guests.i_am", { name: nameAt(roomState, seat) })}
        </ActionButton>
      ))}
      <p class="muted small">{t("guests.own_delay")}</p>
    </>
  );
}

function JoinIn({ roomState, onDone }: { roomState: RoomState; onDone(): void }) {
  const room = useRoom();
  const { run, problem, isBusy } = useAction();
  const seats = botsSeats(roomState).filter(
    (seat) => !roomState.guests.some((each) => each.is_promised && each.seat === seat),
  );
  const join = (event: SubmitEvent) => {
    event.preventDefault();
    const seat = (event.submitter as HTMLButtonElement | null)?.value;
    void run(async () => {
      await giveName(room);
      if (seat) await askForSeat(room, Number(seat));
      onDone();
    });
  };
  return (
    <form class="stack" onSubmit={join}>
      <NameField isNeeded />
      <Button type="submit" class={seats.length ? "" : "primary large"} disabled={isBusy}>
        {t("guests.watch_and_chat")}
      </Button>
      {seats.length > 0 && <p>{t("guests.bots_help")}</p>}
      {seats.map((seat) => (
        <Button key={seat} type="submit" class="large seat-offer" value={seat} disabled={isBusy}>
          <Avatar player={roomState.players[seat]} />
          {t("guests.take_over", { bot: nameAt(roomState, seat) })}
        </Button>
      ))}
      <Problem reason={problem} />
    </form>
  );
}
