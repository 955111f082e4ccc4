// Removing something with a way back. Nothing is removed until its notice has gone, so a reload
// meanwhile loses nothing.
import "./undo.css";
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { type Message, reasonOf } from "../backend";
import { describe, t } from "../i18n";
import { path } from "../router";
import { Button } from "./Button";
import { IconButton } from "./Icon";

const SHOWN_MS = 8000;

interface Removal {
  key: string;
  text: string;
  remove?(): unknown;
  restore?(): unknown;
  /** The screen that it was asked on. Leaving that settles it. */
  path: string;
  isSettled?: boolean;
  problem?: Message;
}

const removals = signal<Removal[]>([]);

/** Whoever lists the thing leaves it out while this is true. */
export const isRemoved = (key: string): boolean =>
  removals.value.some((each) => each.key === key && !each.problem);

/** `text` says what has gone. If `remove` fails, the thing is back and the notice says why. */
export function removeWithUndo(key: string, text: string, remove: () => unknown): void {
  replace(key, { key, text, remove, path: path.value });
}

/** For what has to go at once, such as a pad's row that is to be entered again. */
export function offerUndo(key: string, text: string, restore: () => unknown): void {
  replace(key, { key, text, restore, path: path.value });
}

/** Putting something back can fail just as removing it can. */
const undo = (removal: Removal) => settle({ ...removal, remove: removal.restore });

function replace(key: string, ...by: Removal[]): void {
  removals.value = [...removals.value.filter((each) => each.key !== key), ...by];
}

async function settle(removal: Removal): Promise<void> {
  if (removal.problem) return replace(removal.key);
  replace(removal.key, { ...removal, isSettled: true });
  try {
    await removal.remove?.();
    replace(removal.key);
  } catch (error) {
    replace(removal.key, { ...removal, path: path.value, problem: reasonOf(error) });
  }
}

export function UndoNotices() {
  return (
    <div class="undo-notices" aria-live="polite">
      {removals.value.map((each) => !each.isSettled && <Notice key={each.key} removal={each} />)}
    </div>
  );
}

function Notice({ removal }: { removal: Removal }) {
  const notice = useRef<HTMLDivElement>(null);
  const isLeft = path.value !== removal.path;
  useEffect(() => {
    if (isLeft) return void settle(removal);
    const isInUse = () => notice.current?.querySelector(":focus-visible");
    const timer = setInterval(() => isInUse() || settle(removal), SHOWN_MS);
    return () => clearInterval(timer);
  }, [removal, isLeft]);
  // The button that was pressed has gone with its row, and so will these.
  useEffect(() => {
    notice.current?.querySelector("button")?.focus();
    return () => {
      if (!document.activeElement?.closest("main, dialog")) {
        document.querySelector("h1")?.focus({ preventScroll: true });
      }
    };
  }, []);
  return (
    <div ref={notice} class="undo paper">
      {removal.problem ? (
        <span class="bad">{describe(removal.problem)}</span>
      ) : (
        <>
          <span>{removal.text}</span>
          <Button icon="undo" class="primary" onClick={() => undo(removal)}>
            {t("app.undo")}
          </Button>
        </>
      )}
      <IconButton icon="close" label={t("app.close")} onClick={() => settle(removal)} />
    </div>
  );
}
