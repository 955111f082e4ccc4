import "./chat.css";
import "./people/people.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { backend, type ChatLine } from "../../../backend";
import { t } from "../../../shared/i18n";
import { duration } from "../../../shared/i18n/duration";
import { settings } from "../../../shared/settings";
import {
  IconButton,
  LONGEST_NAME,
  Problem,
  submitted,
  TextInput,
  useAction,
  useListener,
} from "../../../shared/ui";
import { giveName, ownGuest } from "./guests/guests";
import { isHeard } from "./people/muted";
import { useRoom } from "./room";

const LONGEST_LINE = 200;
export const REACTIONS = ["👏", "😂", "😱", "😭", "😈", "🧔"];

/** `reader` is the reader's seat. */
export function lineInWords(line: ChatLine, reader?: number | null): string {
  const { kind, seat, name, text, guest } = line;
  const mark = guest ? ` (${t("guests.watcher")})` : "";
  if (kind === "said") return `${name}${mark}${t("list.colon")}${text}`;
  const params = { name, bot: text, time: kind === "timer_on" ? duration(Number(text)) : "" };
  if (kind === "sent_away") return t("chat.sent_away", { name });
  return t(seat !== null && seat === reader ? `chat.own.${kind}` : `chat.${kind}`, params);
}

export function Chat({ onReact }: { onReact?(): void }) {
  const room = useRoom();
  const { lines } = room.chat.value;
  const [draft, setDraft] = useState("");
  const { run, problem, isBusy } = useAction();
  const heard = lines.filter(isHeard);
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
    if (log.current?.offsetParent) room.markChatRead();
  }, [lines]);

  const roomState = room.state.value;
  const canSpeak = roomState?.seat != null || !!ownGuest(roomState)?.name;
  const say = (text: string) => run(() => room.ask(backend.say, { body: { text } }));
  const send = async () => {
    if (isBusy || !draft.trim() || !(await say(draft))) return;
    setDraft((now) => (now.startsWith(draft) ? now.slice(draft.length) : now));
  };
  return (
    <div class="chat">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={log} class="chat-lines" role="log" aria-label={t("chat.title")} tabIndex={0}>
        {heard.map((line) => (
          <p key={line.id} class={line.kind === "said" ? undefined : "muted"}>
            {line.kind === "said" ? (
              <>
                <Speaker line={line} />{" "}
                {line.guest && <small class="muted">({t("guests.watcher")}) </small>}
                <bdi>{line.text}</bdi>
              </>
            ) : (
              lineInWords(line, room.state.value?.seat)
            )}
          </p>
        ))}
        {!heard.length && <p class="muted">{t("chat.empty")}</p>}
      </div>
      <Problem reason={problem} />
      {roomState && !canSpeak && (
        <form class="inline-form" onSubmit={submitted(() => run(() => giveName(room)))}>
          <TextInput
            aria-label={t("guests.name_to_chat")}
            placeholder={t("guests.name_to_chat")}
            required
            maxLength={LONGEST_NAME}
            value={settings.value.name}
            onChange={(name) => settings.patch({ name })}
          />
          <IconButton type="submit" icon="tick" label={t("guests.chat")} disabled={isBusy} />
        </form>
      )}
      {canSpeak && (
        <>
          <div class="reactions">
            {REACTIONS.map((emoji) => (
              <button
                key={emoji}
                type="button"
                class="icon-button"
                onClick={async () => (await say(emoji)) && onReact?.()}
              >
                {emoji}
              </button>
            ))}
          </div>
          <form class="inline-form" onSubmit={submitted(send)}>
            <TextInput
              aria-label={t("chat.message")}
              placeholder={t("chat.message")}
              autocomplete="off"
              enterKeyHint="send"
              maxLength={LONGEST_LINE}
              value={draft}
              onChange={setDraft}
            />
            <IconButton type="submit" icon="send" label={t("chat.send")} />
          </form>
        </>
      )}
    </div>
  );
}

function Speaker({ line: { id, who, name } }: { line: ChatLine }) {
  const room = useRoom();
  if (!room.isOther(who)) return <strong>{name}</strong>;
  return (
    <button type="button" class="speaker" onClick={() => room.choose({ who, line: id })}>
      {name}
    </button>
  );
}

/** The chat keeps to the far side of the table, so that the hand stays in sight and in play. */
export function ChatOverTable({ onClose }: { onClose(): void }) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => box.current?.querySelector<HTMLElement>(".chat-lines")?.focus(), []);
  useListener(
    "keydown",
    ({ key, target }) => key === "Escape" && !(target as Element).closest("dialog") && onClose(),
  );
  return (
    <section ref={box} class="chat-over-table paper" aria-label={t("chat.title")}>
      <IconButton icon="close" label={t("app.close")} onClick={onClose} />
      <Chat onReact={onClose} />
    </section>
  );
}

export function ChatButton({ isOpen, onClick }: { isOpen: boolean; onClick(): void }) {
  const { unread } = useRoom().chat.value;
  return (
    <IconButton
      icon="chat"
      class="icon-button chat-button"
      label={unread ? t("chat.unread", { count: unread }) : t("chat.title")}
      aria-expanded={isOpen}
      onClick={onClick}
    >
      {unread > 0 && <span class="tag badge">{unread}</span>}
    </IconButton>
  );
}
