// Keeps the second half of a double tap off whatever the first half has brought under the finger.
import { useLayoutEffect } from "preact/hooks";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 32;

/** Says whether to drop this second half of a double tap. */
type Rule = (tap: MouseEvent) => boolean;

let first: { tap: MouseEvent; control: Element | null; isGuarded?: boolean } | undefined;
let screensRule: Rule | undefined;

const controlOf = (element: Element | null) =>
  element?.closest("button, a, label, summary, tr") ?? element;

/** The usual rule: a control that stays in its place takes taps at any speed. */
const hitsSomethingNew: Rule = () =>
  !!first &&
  controlOf(document.elementFromPoint(first.tap.clientX, first.tap.clientY)) !== first.control;

const isSecondHalf = (tap: MouseEvent, { timeStamp, clientX, clientY }: MouseEvent) =>
  tap.timeStamp - timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(tap.clientX - clientX, tap.clientY - clientY) < DOUBLE_TAP_PX;

// It listens from the start, since the first tap may be the one that opens the guarded screen.
addEventListener(
  "click",
  (tap) => {
    if (tap.detail === 0) return; // the keyboard made it
    const isUnwanted = first?.isGuarded ? hitsSomethingNew : screensRule;
    if (first && isSecondHalf(tap, first.tap) && isUnwanted?.(tap)) {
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

/** Guards a whole screen, for as long as it is shown. */
export function useDoubleTapGuard(rule = hitsSomethingNew): void {
  useLayoutEffect(() => {
    screensRule = rule;
    return () => {
      screensRule = undefined;
    };
  }, []);
}
