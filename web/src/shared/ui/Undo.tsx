import "./undo.css";
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Message, reasonOf } from "../../backend";
import { describe, t } from "../i18n";
import { path } from "../router";
import { Button } from "./Button";
import { Remedy } from "./fields/controls";
import { IconButton } from "./Icon";
import { guardLastTap } from "./taps";

const SHOWN_MS = 8000;

interface Notice {
  key: string;
  text: string;
  restore?(): unknown;
  /** Why the removal or the restoring failed. Such a notice stays until it is closed. */
  problem?: Message;
  /** The screen that it belongs to. Leaving that closes it. */
  path: string;
}

const notices = signal<Notice[]>([]);

function show(notice: Omit<Notice, "path">): void {
  guardLastTap();
  const others = notices.value.filter(({ key }) => key !== notice.key);
  notices.value = [...others, { ...notice, path: path.value }];
}

function close(notice: Notice): void {
  guardLastTap();
  notices.value = notices.value.filter((each) => each !== notice);
}

/** `text` says what has gone already. A later notice with the same `key` replaces this one. */
export function offerUndo(key: string, text: string, restore?: () => unknown): void {
  show({ key, text, restore });
}

/** Says that a removal failed, where the screen has no better place to say so. */
export function sayNotRemoved(key: string, error: unknown): void {
  show({ key, text: t("app.not_removed"), problem: reasonOf(error) });
}

export function UndoNotices() {
  return (
    <div class="undo-notices" aria-live="polite">
      {notices.value.map((each) => (
        <NoticeBar key={each.key} notice={each} />
      ))}
    </div>
  );
}

function NoticeBar({ notice }: { notice: Notice }) {
  const { text, restore, problem } = notice;
  const bar = useRef<HTMLDivElement>(null);
  const [isRestoring, setRestoring] = useState(false);
  const isLeft = path.value !== notice.path;
  useEffect(() => {
    if (isLeft) return close(notice);
    if (problem || isRestoring) return;
    const isInUse = () => bar.current?.querySelector(":focus-visible");
    const timer = setInterval(() => isInUse() || close(notice), SHOWN_MS);
    return () => clearInterval(timer);
  }, [notice, isLeft, isRestoring]);
  // The pressed button has gone with its row, so the focus comes here, and later to the heading.
  useEffect(() => {
    bar.current?.querySelector("button")?.focus();
    return () => {
      if (!document.activeElement?.closest("main, dialog")) {
        document.querySelector("h1")?.focus({ preventScroll: true });
      }
    };
  }, []);
  const undo = async () => {
    if (isRestoring) return;
    setRestoring(true);
    try {
      await restore?.();
      close(notice);
    } catch (error) {
      show({ ...notice, problem: reasonOf(error) });
    }
    setRestoring(false);
  };
  return (
    <div ref={bar} class="undo paper">
      <span>{text}</span>
      {restore && (
        <Button icon="undo" class="primary" aria-busy={isRestoring} onClick={undo}>
          {t("app.undo")}
        </Button>
      )}
      {problem && !restore && <Remedy reason={problem} />}
      <IconButton icon="close" label={t("app.close")} onClick={() => close(notice)} />
      {problem && (
        <p class="bad">
          {restore && t("app.not_undone")} {describe(problem)}
        </p>
      )}
    </div>
  );
}
