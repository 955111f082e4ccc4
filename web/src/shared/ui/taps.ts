// Keeps the second half of a double tap off whatever the first half has brought under the finger.
import { useLayoutEffect } from "preact/hooks";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;

let first: { tap: MouseEvent; control: Element | null; isGuarded?: boolean } | undefined;
let isGuarding = false;

const controlOf = (element: Element | null) =>
  element?.closest("button, a, label, summary, tr") ?? element;

function hitsSomethingNew(tap: MouseEvent): boolean {
  if (!first) return false;
  const { timeStamp, clientX, clientY } = first.tap;
  return (
    tap.timeStamp - timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(tap.clientX - clientX, tap.clientY - clientY) < DOUBLE_TAP_PX &&
    controlOf(document.elementFromPoint(clientX, clientY)) !== first.control
  );
}

// It listens from the start, since the first tap may be the one that opens the pad.
addEventListener(
  "click",
  (tap) => {
    if (tap.detail === 0) return; // the keyboard made it
    if ((isGuarding || first?.isGuarded) && hitsSomethingNew(tap)) {
      tap.stopPropagation();
      tap.preventDefault();
    } else first = { tap, control: controlOf(tap.target as Element) };
  },
  true,
);

/** Guards against the second half of the last tap, on any screen, since it has removed something. */
export function guardLastTap(): void {
  if (first) first.isGuarded = true;
}

/** Guards a whole screen. A control that stays in its place still takes taps at any speed. */
export function useDoubleTapGuard(): void {
  useLayoutEffect(() => {
    isGuarding = true;
    return () => {
      isGuarding = false;
    };
  }, []);
}
