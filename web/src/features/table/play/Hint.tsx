import "./hint.css";
import { useEffect, useState } from "preact/hooks";
import { backend, type Hint, type RulesPage, reasonOf } from "../../../backend";
import { describe, t } from "../../../shared/i18n";
import { useTimeout } from "../../../shared/ui";
import { moveName } from "../../coach/words";
import type { Scene } from "../playback/scene";
import { useRoom } from "../room/room";
import { isGuided } from "../words";
import { Tool } from "./Tool";

const RETRY_MS = 2000;

export type HintState = ReturnType<typeof useHint>;

/** Asks the coach for a hint, which lasts one turn. In a guided game it comes unasked. */
export function useHint(
  { table, isReady }: Scene,
  page: RulesPage,
  onRefuse: (error: unknown) => void,
) {
  const room = useRoom();
  const isAllowed = (room.state.value?.has_hints ?? false) && table.seat !== null;
  const isPossible = isAllowed && isReady && table.legal_moves.length > 1;
  const [given, setGiven] = useState<Hint | null>(null);
  const [isBusy, setBusy] = useState(false);
  // A guided game waits until the coach has answered once, if only to say that there can be none.
  const [hasAnswered, setAnswered] = useState(false);
  const [retries, setRetries] = useState(0);
  const isDue = isPossible && isGuided(table);
  const fetchHint = () => {
    setBusy(true);
    const asked = backend.giveHint({ table_id: room.id, token: room.token });
    return asked.then(setGiven).finally(() => setBusy(false));
  };
  const fetchUnasked = async () => {
    const isWarming = await fetchHint().catch((error) => reasonOf(error).code === "hint.warming");
    setAnswered(!isWarming);
    setRetries(isWarming ? retries + 1 : 0);
  };
  useEffect(() => void (isDue && fetchUnasked()), [isDue, table.seq]);
  useTimeout(isDue && retries ? RETRY_MS : null, fetchUnasked, [isDue, retries]);
  return {
    isAllowed,
    isPossible,
    isBusy,
    isAwaited: isDue && !hasAnswered,
    advice: isPossible && given?.seq === table.seq ? given : undefined,
    naming: { players: table.players, page, isDoubling: table.deal.phase === "doubling" },
    ask: () => void fetchHint().catch(onRefuse),
  };
}

export function HintButton({ hint, onClick }: { hint: HintState; onClick(): void }) {
  if (!hint.isAllowed) return null;
  return (
    <Tool
      icon="bulb"
      class={hint.advice ? "hint-button lit" : "hint-button"}
      disabled={!hint.isPossible}
      aria-busy={hint.isBusy}
      aria-keyshortcuts="h"
      word={t(hint.advice ? "hint.more" : "hint.title")}
      onClick={onClick}
    />
  );
}

/**
 * Shows the hint's idea, and says when it is best to stop, since there is no card to mark then.
 * A guided game keeps its place free, so that the table does not jump at every turn.
 */
export function HintLine({ hint, isGuided }: { hint: HintState; isGuided: boolean }) {
  const { advice, naming } = hint;
  return (
    <div class={isGuided ? "hint-place kept-free" : "hint-place"} role="status">
      {advice && (
        <p class="hint-line paper">
          {describe(advice.idea)}{" "}
          <strong class={advice.best === "pass" && !naming.isDoubling ? undefined : "unseen"}>
            {t("hint.best_move", { move: moveName(advice.best, naming) })}
          </strong>
        </p>
      )}
    </div>
  );
}
