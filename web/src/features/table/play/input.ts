// How the player's taps and keys are read.
import { useEffect } from "preact/hooks";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 32;

/**
 * Drops the second tap of a double tap, and a held key's repeats: by then another card or button
 * has slid under the finger. What is tapped twice on purpose, such as a switch or the felt, is let be.
 */
export function useSingleTaps(): void {
  useEffect(() => {
    let last: MouseEvent | undefined;
    const onClick = (event: MouseEvent) => {
      if (event.detail === 0 || (event.target as Element).closest("label")) return;
      const target = event.target as Element;
      const mayRepeat = target.closest(".picked") || (target.closest(".table") && isIdleTap(event));
      const isSecond =
        !mayRepeat &&
        last !== undefined &&
        event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
      if (isSecond) {
        event.stopPropagation();
        event.preventDefault();
      } else last = event;
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    };
    const listening = new AbortController();
    addEventListener("click", onClick, { capture: true, signal: listening.signal });
    addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/** A letter that does something, unless it is being typed. */
export function useShortcut(letter: string, action: () => void): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTaken = (event.target as Element).closest("dialog, .text-input");
      if (event.key === letter && !isTaken && !event.ctrlKey && !event.metaKey) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** Whether a tap fell on the felt, or on anything else that does nothing by itself. */
export const isIdleTap = (event: MouseEvent): boolean =>
  !(event.target as Element).closest("button, a, label, input, .chat-over-table");
