import { useEffect, useRef } from "preact/hooks";
import type { Message, RulesPage } from "../backend";
import { lineInWords } from "../friends/Chat";
import { questionFor } from "../friends/question";
import { useRoom } from "../friends/room";
import { describe, t } from "../i18n";
import { Button } from "../ui";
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
  const question = questionFor(table, room);
  const news = room.chat.value.fresh.findLast(({ kind }) => kind !== "said");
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
        {question.answers.map(({ label, send }, place) => (
          <Button key={label} class={place ? "" : "primary"} onClick={() => send().catch(onRefuse)}>
            {label}
          </Button>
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
        // Where the device is passed round, what concerns one hand is kept out of the log.
        <p aria-live={room.isPassedRound && table.seat !== null ? "polite" : undefined}>
          {news && <small class="news">{lineInWords(news)}</small>}
          {picked ? t("prompt.confirm", { card: picked }) : promptText(scene, page)}
        </p>
      )}
      {canPass && (
        <Button ref={button} class="primary" data-move="pass" onClick={() => onPlay("pass")}>
          {t(mustPass(table) ? "table.pass" : "table.end_run")}
        </Button>
      )}
    </div>
  );
}
