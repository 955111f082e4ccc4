import { useEffect, useState } from "preact/hooks";
import { useTimeout } from "./events";

/** Whether the page is in sight, as opposed to a tab in the background or a sleeping device. */
export function useIsVisible(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const look = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);
  return isVisible;
}

/**
 * Keeps the display on until `progress` has stood still for so many minutes, or is null.
 * Browsers offer this only over HTTPS, may refuse it, and take it back from a hidden page.
 */
export function useWakeLock(progress: number | string | null, minutes: number): void {
  const [stalledAt, setStalledAt] = useState<typeof progress>(null);
  const isVisible = useIsVisible();
  useEffect(() => setStalledAt(null), [isVisible]);
  useTimeout(minutes * 60_000, () => setStalledAt(progress), [progress, isVisible]);
  const isWanted = isVisible && progress !== null && progress !== stalledAt;
  useEffect(() => {
    if (!isWanted) return;
    const asked = navigator.wakeLock?.request("screen").catch(() => undefined);
    return () => void asked?.then((lock) => lock?.release());
  }, [isWanted]);
}
