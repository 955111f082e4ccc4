import { useEffect, useRef } from "preact/hooks";
import type { RulesPage } from "../api/types";
import { describe, type Message, t } from "../i18n";
import { mustPass, type Scene } from "./director";
import { offerFocus } from "./input";
import { promptText } from "./words";

interface PromptProps {
  scene: Scene;
  page: RulesPage;
  refusal: Message | null;
  onPlay(move: string): void;
}

/** One line on what is going on, or on why a card cannot be played. */
export function Prompt({ scene, page, refusal, onPlay }: PromptProps) {
  const { table, isReady, problem } = scene;
  const isOurTurn = isReady && table.legal_moves.length > 0;
  // A forced pass needs the button only when sending it has failed.
  const canPass = isOurTurn && (table.deal.layout?.after_ace || (mustPass(table) && !!problem));
  const isOnlyMove = canPass && table.legal_moves.length === 1;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isOnlyMove) offerFocus(button.current);
  }, [isOnlyMove]);

  const trouble = refusal ?? problem;
  return (
    <div class={isOurTurn ? "prompt ours" : "prompt"}>
      {trouble ? (
        <p key="trouble" class="refusal" role="alert">
          {describe(trouble)}
        </p>
      ) : (
        <p>{promptText(scene, page)}</p>
      )}
      {canPass && (
        <button
          ref={button}
          type="button"
          class="button primary"
          data-move="pass"
          onClick={() => onPlay("pass")}
        >
          {t(mustPass(table) ? "table.pass" : "table.end_run")}
        </button>
      )}
    </div>
  );
}
