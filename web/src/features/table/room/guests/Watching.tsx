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
  const [opened, open] = useState<"own" | "join" | null>(null);
  const guest = ownGuest(roomState);
  const close = () => open(null);
  if (!roomState?.is_shared) return <p class="watching muted">{t("friends.watching")}</p>;
  if (guest && guest.seat !== null) return <Request roomState={roomState} class="watching" />;
  return (
    <div class="watching request">
      <p class={guest?.outcome ? undefined : "muted"} role="status">
        {requestInWords(roomState) ?? t("friends.watching")}
      </p>
      <div>
        {absentSeats(roomState).length > 0 && (
          <Button onClick={() => open("own")}>{t("guests.was_playing")}</Button>
        )}
        {(!guest?.name || botsSeats(roomState).length > 0) && (
          <Button onClick={() => open("join")}>{t("guests.join")}</Button>
        )}
      </div>
      {opened && (
        <Dialog title={t(opened === "own" ? "guests.was_playing" : "guests.join")} onClose={close}>
          {opened === "own" ? (
            <OwnSeats roomState={roomState} onAsked={close} />
          ) : (
            <JoinIn roomState={roomState} onDone={close} />
          )}
        </Dialog>
      )}
    </div>
  );
}

/** Lets a watcher ask for their own seat, on a page with no felt. */
export function SeatRecovery({ roomState, isOpen }: { roomState: RoomState; isOpen?: boolean }) {
  const guest = ownGuest(roomState);
  if (guest && guest.seat !== null) return <Request roomState={roomState} class="sheet paper" />;
  const outcome = requestInWords(roomState);
  return (
    <>
      {outcome && (
        <p class="sheet paper" role="status">
          {outcome}
        </p>
      )}
      {absentSeats(roomState).length > 0 && (
        <details class="sheet paper more" open={isOpen}>
          <summary>{t("guests.have_seat")}</summary>
          <div class="stack">
            <OwnSeats roomState={roomState} />
          </div>
        </details>
      )}
    </>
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

function OwnSeats({ roomState, onAsked }: { roomState: RoomState; onAsked?(): void }) {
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
