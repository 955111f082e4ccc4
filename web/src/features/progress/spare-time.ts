// Lets the device review its finished games, but only on screens where nobody waits for a bot.
import { computed, effect, signal } from "@preact/signals";
import { python, switchSpareReviews } from "../../backend";
import { path } from "../../shared/router";

const QUIET_SCREENS = ["/", "/player", "/coach"];
/** Reviews wait this long, since somebody who is only passing through is about to start a game. */
const SETTLING_MS = 2000;

export function reviewInSpareTime(): void {
  const isShown = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => (isShown.value = !document.hidden));
  const quietScreen = computed(
    () =>
      isShown.value &&
      python.value === "running" &&
      QUIET_SCREENS.includes(path.value) &&
      path.value,
  );
  effect(() => {
    if (!quietScreen.value) return;
    const left = new AbortController();
    const review = async () => {
      const isLeft = new Promise((resolve) => left.signal.addEventListener("abort", resolve));
      if (left.signal.aborted) return;
      await switchSpareReviews(true);
      await isLeft;
      if (python.value === "running") await switchSpareReviews(false);
    };
    // Only one window reviews at a time, except over plain HTTP, which has no locks.
    const inTurn = () =>
      navigator.locks?.request("barbu.reviews", { signal: left.signal }, review) ?? review();
    const timer = setTimeout(() => inTurn().catch(() => {}), SETTLING_MS);
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  });
}
