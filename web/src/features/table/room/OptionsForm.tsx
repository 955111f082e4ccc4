import { backend, type RoomState, type TableOptions } from "../../../backend";
import { t } from "../../../shared/i18n";
import { duration } from "../../../shared/i18n/duration";
import { Problem, Segments, Switch, useAction } from "../../../shared/ui";
import { useRoom } from "./room";

const HOUR = 3600;
const DAY = 24 * HOUR;
const LIVE_TURNS = [null, 15, 30, 60, 120];
const SLOW_TURNS = [8 * HOUR, DAY, 3 * DAY, 7 * DAY];

/** The host sets the table's options here, and the others read them. */
export function OptionsForm({ roomState }: { roomState: RoomState }) {
  const room = useRoom();
  const { run, problem } = useAction();
  const { turn_seconds: seconds, is_slow: isSlow } = roomState;
  const limit =
    seconds && t(isSlow ? "slow.limit" : "friends.timer_on", { time: duration(seconds) });
  const nameOf = (count: number) =>
    isSlow ? duration(count, "short") : t("friends.seconds", { count });
  if (!room.isHost) {
    return (
      <p class="muted">
        {limit} {t(roomState.allows_hints ? "hint.allowed" : "hint.not_allowed")}
      </p>
    );
  }
  const set = (body: TableOptions) => void run(() => room.ask(backend.setOptions, { body }));
  return (
    <>
      <Segments
        label={t("slow.pace")}
        options={[false, true]}
        value={isSlow}
        name={(slow) => t(slow ? "slow.over_days" : "slow.together")}
        onChange={(slow) => set({ turn_seconds: slow ? DAY : null })}
      />
      <Segments
        label={t("friends.timer")}
        options={isSlow ? SLOW_TURNS : LIVE_TURNS}
        value={seconds}
        name={(count) => (count ? nameOf(count) : t("friends.no_timer"))}
        onChange={(count) => set({ turn_seconds: count })}
      />
      {limit && <p class="muted small">{limit}</p>}
      <Switch
        label={t("hint.allow")}
        value={roomState.allows_hints}
        disabled={Boolean(roomState.club)}
        onChange={(isOn) => set({ allows_hints: isOn })}
      />
      <Problem reason={problem} />
    </>
  );
}
