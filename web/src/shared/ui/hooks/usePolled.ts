import { useTimeout } from "./events";
import { useLoaded } from "./useLoaded";
import { useRefresh } from "./useRefresh";

/** Loads again `ms` after each answer, while the page is in sight and `isLive` says so. */
export function usePolled<T>(
  key: string,
  load: () => Promise<T>,
  ms: number,
  isLive: (value: T) => boolean = () => true,
) {
  const loaded = useLoaded(key, load);
  const { value, problem, reload } = loaded;
  const isDue = value && isLive(value);
  useTimeout(isDue ? ms : null, () => document.hidden || reload(), [value, problem]);
  useRefresh(() => isDue && reload());
  return loaded;
}
