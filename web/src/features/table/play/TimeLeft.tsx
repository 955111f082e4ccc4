import type { StartedTable } from "../../../backend";
import { timeLeft } from "../../../shared/i18n/duration";
import { useRoom } from "../room/room";
import { useSecondsLeft } from "../room/useSecondsLeft";
import { about } from "../words";

export function TimeLeft({ table }: { table: StartedTable }) {
  const room = useRoom();
  const { is_slow, clock } = room.state.value ?? {};
  const isRunning = is_slow && clock?.seq === table.seq;
  const seconds = useSecondsLeft(isRunning ? room.deadline : null);
  if (!isRunning || table.turn === null) return null;
  return (
    <small class="news time-left" role="timer">
      {about(table, table.turn, "slow.left", { time: timeLeft(seconds) })}
    </small>
  );
}
