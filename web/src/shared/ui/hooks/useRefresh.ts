import { useEffect } from "preact/hooks";

/** Calls `refresh` when the page comes back into sight and, while it is in sight, every `ms`. */
export function useRefresh(refresh: () => void, ms?: number): void {
  useEffect(() => {
    const look = () => document.hidden || refresh();
    const timer = ms ? setInterval(look, ms) : undefined;
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, [ms]);
}
