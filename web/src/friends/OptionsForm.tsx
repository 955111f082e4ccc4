import { backend, type RoomState, type TableOptions } from "../backend";
import { t } from "../i18n";
import { Problem, Segments, Switch, useAction } from "../ui";
import { useRoom } from "./room";

const TURN_SECONDS = [null, 15, 30, 60, 120];

/** The host sets them, and the others read them. */
export function OptionsForm({ roomState }: { roomState: RoomState }) {
  const room = useRoom();
  const { run, problem } = useAction();
  const { turn_seconds: seconds } = roomState;
  if (roomState.seat === null || roomState.seat !== roomState.host) {
    return (
      <p class="muted">
        {seconds && t("friends.timer_on", { count: seconds })}{" "}
        {t(roomState.allows_hints ? "hint.allowed" : "hint.not_allowed")}
      </p>
    );
  }
  const set = (body: TableOptions) => void run(() => room.ask(backend.setOptions, { body }));
  return (
    <>
      <Segments
        label={t("friends.timer")}
        options={TURN_SECONDS}
        value={seconds}
        name={(count) => (count ? t("friends.seconds", { count }) : t("friends.no_timer"))}
        onChange={(count) => set({ turn_seconds: count })}
      />
      {seconds && <p class="muted small">{t("friends.timer_on", { count: seconds })}</p>}
      <Switch
        label={t("hint.allow")}
        value={roomState.allows_hints}
        onChange={(isOn) => set({ allows_hints: isOn })}
      />
      <Problem reason={problem} />
    </>
  );
}
