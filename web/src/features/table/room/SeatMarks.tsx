import "./room.css";
import { t } from "../../../shared/i18n";
import { settings } from "../../../shared/settings";
import { reaction } from "../playback/reactions";
import type { ShownTable } from "../playback/scene";
import { REACTIONS } from "./Chat";
import { useRoom } from "./room";
import { useSecondsLeft } from "./useSecondsLeft";

const URGENT_SECONDS = 5;

export function Speech({ seat }: { seat: number }) {
  const { fresh } = useRoom();
  const line = fresh.findLast((each) => each.seat === seat && each.kind === "said");
  if (!line) return <CourtSpeech seat={seat} />;
  const kind = REACTIONS.includes(line.text) ? "reaction" : "";
  return (
    <bdi key={line.id} class={`bubble said ${kind}`} aria-hidden="true">
      {line.text}
    </bdi>
  );
}

function CourtSpeech({ seat }: { seat: number }) {
  const { id } = useRoom();
  const now = reaction.value;
  if (now?.table !== id || now.seat !== seat || !settings.value.reactions) return null;
  return (
    <span
      class={`bubble said ${now.look ? "reaction" : ""}`}
      data-feeling={now.feeling}
      aria-hidden="true"
    >
      {now.look ?? t(`court.${now.member}.${now.feeling}`)}
    </span>
  );
}

/** Counts down a live turn, or the time to answer a take-back. */
export function Clock({ seat, table }: { seat: number; table: ShownTable }) {
  const room = useRoom();
  const { clock, is_slow, turn_seconds, take_back: asked } = room.state.value ?? {};
  const isAsked = asked?.awaited.includes(seat);
  const isTimed = !is_slow && table.turn === seat && clock?.seq === table.seq;
  const count = useSecondsLeft(isAsked ? room.takeBackDeadline : isTimed ? room.deadline : null);
  if (!isAsked && (!isTimed || count > (turn_seconds ?? 0))) return null;
  return (
    <span
      class={count > URGENT_SECONDS ? "tag clock number" : "tag clock number urgent"}
      role="timer"
      aria-label={t("friends.seconds", { count })}
    >
      {count}
    </span>
  );
}
