// What a seat at the table shows of its person.
import "./friends.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { REACTIONS } from "./Chat";
import { useRoom } from "./room";

const URGENT_SECONDS = 5;

export function Speech({ seat }: { seat: number }) {
  const { fresh } = useRoom().chat.value;
  const line = fresh.findLast((each) => each.seat === seat && each.kind === "said");
  if (!line) return null;
  const kind = REACTIONS.includes(line.text) ? "reaction" : "";
  return (
    <bdi key={line.id} class={`bubble said ${kind}`} aria-hidden="true">
      {line.text}
    </bdi>
  );
}

/** Mount it on the seat in turn. */
export function Clock({ seq }: { seq: number }) {
  const room = useRoom();
  const roomState = room.state.value;
  const [, tick] = useState(0);
  const isRunning = roomState?.clock?.seq === seq;
  useEffect(() => {
    const timer = isRunning ? setInterval(() => tick(performance.now()), 250) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  const count = Math.max(Math.ceil((room.deadline - performance.now()) / 1000), 0);
  if (!isRunning || count > (roomState.turn_seconds ?? 0)) return null;
  return (
    <span
      class={count > URGENT_SECONDS ? "clock number" : "clock number urgent"}
      role="timer"
      aria-label={t("friends.seconds", { count })}
    >
      {count}
    </span>
  );
}
