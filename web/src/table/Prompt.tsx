import { useEffect, useRef } from "preact/hooks";
import type { RulesPage } from "../api/types";
import { lineInWords } from "../friends/Chat";
import { questionFor } from "../friends/question";
import { useRoom } from "../friends/room";
import { describe, type Message, t } from "../i18n";
import { useStore } from "../store";
import { mustPass, type Scene } from "./director";
import { offerFocus } from "./input";
import { promptText } from "./words";

interface PromptProps {
  scene: Scene;
  page: RulesPage;
  refusal: Message | null;
  /** The card that waits for its confirming tap. */
  picked: string | null;
  onPlay(move: string): void;
  onRefuse(reason: Message): void;
}

/** One line on what is going on, on what the others are asking, or on why a card cannot be played. */
export function Prompt({ scene, page, refusal, picked, onPlay, onRefuse }: PromptProps) {
  const { table, isReady, problem } = scene;
  const room = useRoom();
  const question = questionFor(table, useStore(room.company), useStore(room.gone));
  const news = useStore(room.talk).fresh.findLast(({ kind }) => kind !== "said");
  const isOurTurn = isReady && table.legal_moves.length > 0;
  // A forced pass needs the button only when sending it has failed.
  const canPass = isOurTurn && (table.deal.layout?.after_ace || (mustPass(table) && !!problem));
  const isOnlyMove = canPass && table.legal_moves.length === 1;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isOnlyMove) offerFocus(button.current);
  }, [isOnlyMove]);

  const trouble = refusal ?? problem;
  if (question && !trouble) {
    return (
      <div class="prompt question">
        <p key="question" role="alert">
          {question.text}
        </p>
        {question.answers.map(({ label, request }, place) => (
          <button
            key={label}
            type="button"
            class={place ? "button" : "button primary"}
            onClick={() => room.ask(...request).catch(onRefuse)}
          >
            {label}
          </button>
        ))}
      </div>
    );
  }
  return (
    <div class={isOurTurn ? "prompt ours" : "prompt"}>
      {trouble ? (
        <p key="trouble" class="refusal" role="alert">
          {describe(trouble)}
        </p>
      ) : (
        <p>
          {news && <small class="news">{lineInWords(news)}</small>}
          {picked ? t("prompt.confirm", { card: picked }) : promptText(scene, page)}
        </p>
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
