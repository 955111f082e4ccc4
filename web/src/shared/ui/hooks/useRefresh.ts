import { useEffect } from "preact/hooks";
import { useLatest } from "./events";

/** Calls `refresh` when the page comes back into sight and, while it is in sight, every `ms`. */
export function useRefresh(refresh: () => void, ms?: number): void {
  const latest = useLatest(refresh);
  useEffect(() => {
    const look = () => document.hidden || latest.current();
    const timer = ms ? setInterval(look, ms) : undefined;
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, [ms]);
}
