import { backend } from "../../../backend";
import { t } from "../../../shared/i18n";
import { navigate } from "../../../shared/router";
import { ActionButton, TurnNotices, useServerFacts } from "../../../shared/ui";
import { GuestList } from "./guests/GuestList";
import { Invitation } from "./Invitation";
import { OptionsForm } from "./OptionsForm";
import { OwnSeat } from "./OwnSeat";
import { Person } from "./Person";
import { useRoom } from "./room";
import { TableOnScreen } from "./TableOnScreen";

export function RoomPanel() {
  const room = useRoom();
  const roomState = room.state.value;
  const days = useServerFacts()?.keep_days;
  if (!roomState) return null;
  const isSeated = roomState.seat !== null;
  const leave = () => room.ask(backend.leave).then(() => navigate("/"));
  return (
    <>
      <ol class="people">
        {roomState.players.map((_, seat) => (
          <Person key={seat} roomState={roomState} seat={seat}>
            {isSeated && room.gone.value.includes(seat) && (
              <ActionButton act={() => room.ask(backend.letABotHold, { seat })}>
                {t("friends.let_bot_play")}
              </ActionButton>
            )}
          </Person>
        ))}
      </ol>
      <GuestList roomState={roomState} />
      {roomState.watchers > 0 && <p>{t("friends.watchers", { count: roomState.watchers })}</p>}
      <OptionsForm roomState={roomState} />
      {isSeated && roomState.is_slow && <TurnNotices />}
      <OwnSeat roomState={roomState} />
      <TableOnScreen />
      <details class="more">
        <summary>{t("friends.invite_watcher")}</summary>
        <Invitation id={room.id} code={roomState.code} />
      </details>
      {isSeated && (
        <>
          <p class="muted small">
            {t(roomState.is_slow ? "slow.close_help" : "friends.pause_help")}{" "}
            {days ? t("friends.kept_for", { count: days }) : ""}
          </p>
          <ActionButton act={leave}>{t("friends.leave")}</ActionButton>
        </>
      )}
    </>
  );
}
