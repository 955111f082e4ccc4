import { useEffect } from "preact/hooks";
import { useLoaded } from "./useLoaded";

/** Loads again `ms` after each answer, while the page is in sight and `isLive` says so. */
export function usePolled<T>(
  key: string,
  load: () => Promise<T>,
  ms: number,
  isLive: (value: T) => boolean = () => true,
) {
  const loaded = useLoaded(key, load);
  const { value, problem, reload } = loaded;
  useEffect(() => {
    if (!value || !isLive(value)) return;
    const look = () => document.hidden || reload();
    const timer = setTimeout(look, ms);
    document.addEventListener("visibilitychange", look);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, [value, problem]);
  return loaded;
}
