import { useEffect, useState } from "preact/hooks";
import {
  type Advice,
  backend,
  type Hint,
  type Message,
  reasonOf,
  type StartedTable,
} from "../../../backend";
import { describe, t } from "../../../shared/i18n";
import { Button } from "../../../shared/ui";
import { moveName, type Naming } from "../../coach/words";
import { useRoom } from "../room/room";

const RETRY_MS = 2000;

export interface HintState {
  isAllowed: boolean;
  isPossible: boolean;
  isBusy: boolean;
  /** A guided game does not go on without its coach, unless there can be none. */
  isAwaited: boolean;
  advice?: Advice;
  ask(): void;
}

/** A hint holds for one turn. In a guided game it comes unasked. */
export function useHint(
  { table, isReady }: { table: StartedTable; isReady: boolean },
  onRefuse: (reason: Message) => void,
): HintState {
  const room = useRoom();
  const isAllowed = (room.state.value?.has_hints ?? false) && table.seat !== null;
  const isPossible = isAllowed && isReady && table.legal_moves.length > 1;
  const [given, setGiven] = useState<Hint | null>(null);
  const [isBusy, setBusy] = useState(false);
  const [coach, setCoach] = useState<"awaited" | "answered">("awaited");
  const isGuided = isPossible && table.occasion?.kind === "lesson";
  const fetchHint = async () => {
    setBusy(true);
    try {
      setGiven(await backend.giveHint({ table_id: room.id, token: room.token }));
    } finally {
      setBusy(false);
    }
  };
  useEffect(() => {
    if (!isGuided) return;
    let [timer, isCurrent] = [0, true];
    const attempt = () =>
      fetchHint().then(
        () => setCoach("answered"),
        (error) => {
          if (!isCurrent) return;
          const isWarming = reasonOf(error).code === "hint.warming";
          setCoach(isWarming ? "awaited" : "answered");
          if (isWarming) timer = window.setTimeout(attempt, RETRY_MS);
        },
      );
    void attempt();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [isPossible, table.seq]);
  return {
    isAllowed,
    isPossible,
    isBusy,
    isAwaited: isGuided && coach === "awaited",
    advice: isPossible && given?.seq === table.seq ? given : undefined,
    ask: () => void fetchHint().catch((error) => onRefuse(reasonOf(error))),
  };
}

export function HintButton({ hint, onMore }: { hint: HintState; onMore(): void }) {
  if (!hint.isAllowed) return null;
  return (
    <Button
      icon="bulb"
      class={hint.advice ? "hint-button lit" : "hint-button"}
      disabled={!hint.isPossible}
      aria-busy={hint.isBusy}
      aria-keyshortcuts="h"
      onClick={hint.advice ? onMore : hint.ask}
    >
      {t(hint.advice ? "hint.more" : "hint.title")}
    </Button>
  );
}

interface HintLineProps {
  advice?: Advice;
  naming: Naming;
  /** A hint comes at every turn, so its place is kept and the table holds still. */
  isGuided: boolean;
}

/** The idea alone. A move that has no card or button to mark is named as well. */
export function HintLine({ advice, naming, isGuided }: HintLineProps) {
  return (
    <div class={isGuided ? "hint-place kept-free" : "hint-place"} role="status">
      {advice && (
        <p class="hint-line paper">
          {describe(advice.idea)}{" "}
          <strong class={/^(pass|double)/.test(advice.best) ? undefined : "unseen"}>
            {t("hint.best_move", { move: moveName(advice.best, naming) })}
          </strong>
        </p>
      )}
    </div>
  );
}
