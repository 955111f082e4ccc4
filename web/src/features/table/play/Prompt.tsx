import "./prompt.css";
import { isOnDevice, type Message, type RulesPage } from "../../../backend";
import { describe, t } from "../../../shared/i18n";
import { Button } from "../../../shared/ui";
import { ClaimOffer } from "../dialogs/Claim";
import type { Scene } from "../playback/scene";
import { lineInWords } from "../room/Chat";
import { type Question, questionFor } from "../room/question";
import { useRoom } from "../room/room";
import { useSecondsLeft } from "../room/useSecondsLeft";
import { promptText } from "../words";
import { TimeLeft } from "./TimeLeft";
import type { Picking } from "./usePick";

interface PromptProps extends Picking {
  scene: Scene;
  page: RulesPage;
  refusal: Message | null;
  isCoachAwaited: boolean;
  onRefuse(reason: Message): void;
}

export function Prompt(props: PromptProps) {
  const { scene, page, refusal, isCoachAwaited, pick, choose, onRefuse } = props;
  const { table, isReady, problem } = scene;
  const room = useRoom();
  const question = questionFor(table, room);
  // A watcher has no seat for a speech bubble, so their words go here with the table's news.
  const news = room.fresh.findLast(({ kind, guest }) => kind !== "said" || guest);
  const isOurTurn = isReady && table.legal_moves.length > 0;
  const mustPass = table.forced === "pass";
  // A forced pass needs the button only when sending it has failed.
  const canPass = isOurTurn && (mustPass ? !!problem : table.deal.layout?.after_ace);

  // A fault of the device's is in the notice above the table already, with its button.
  const isInNotice = problem?.code === room.connection.value.reason?.code && isOnDevice(table.id);
  const trouble = refusal ?? (isInNotice ? null : problem);
  // A question with a deadline cannot wait for a refusal to fade.
  if (question && (!trouble || question.deadline)) {
    return <Asking question={question} refusal={refusal} onRefuse={onRefuse} />;
  }
  return (
    <div class={isOurTurn ? "prompt ours" : "prompt"}>
      {trouble ? (
        <p key="trouble" class="refusal" role="alert">
          {describe(trouble)}
        </p>
      ) : (
        // On a device that is passed round, the log lacks one hand's prompts, so these are spoken.
        <p aria-live={room.isPassedRound && table.seat !== null ? "polite" : undefined}>
          {news && (
            <small class={news.guest ? "news ellipsis" : "news"}>
              {lineInWords(news, table.seat)}
            </small>
          )}
          {pick && !pick.isEarly
            ? t("prompt.confirm", { card: pick.card })
            : isCoachAwaited
              ? t("hint.awaited")
              : promptText(scene, page)}
          {pick?.isEarly && <small class="news">{t("prompt.picked", { card: pick.card })}</small>}
          {!news && !pick && !canPass && !scene.moment && <TimeLeft table={table} />}
        </p>
      )}
      <ClaimOffer scene={scene} choose={choose} />
      {canPass && (
        <Button class="primary" data-move="pass" onClick={() => choose("pass")}>
          {t(mustPass ? "table.pass" : "table.end_run")}
        </Button>
      )}
    </div>
  );
}

interface AskingProps {
  question: Question;
  refusal: Message | null;
  onRefuse(reason: Message): void;
}

function Asking({ question: { text, note, deadline, answers }, refusal, onRefuse }: AskingProps) {
  const seconds = useSecondsLeft(deadline ?? null);
  return (
    <div class="prompt question">
      <div>
        <p key="question" role="alert" class={refusal ? "refusal" : undefined}>
          {refusal ? describe(refusal) : text}
        </p>
        {note && !refusal && <small class="news">{note(seconds)}</small>}
      </div>
      {answers.length > 0 && (
        <div class="answers">
          {answers.map(({ label, send }, place) => (
            <Button
              key={label}
              class={place ? "" : "primary"}
              onClick={() => send().catch(onRefuse)}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
