import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Gives a callback that outlives a render the value of the latest one. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Listens to the window for as long as the component is shown. */
export function useListener<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/** Calls `action` after `ms`, if that is a number. The wait starts again when `inputs` change. */
export function useTimeout(ms: number | null, action: () => void, inputs: unknown[]): void {
  useEffect(() => {
    const timer = ms === null ? undefined : setTimeout(action, ms);
    return () => clearTimeout(timer);
  }, inputs);
}
