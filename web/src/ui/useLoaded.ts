import { useEffect, useState } from "preact/hooks";
import { type Message, reasonOf } from "../backend";

interface Loaded<T> {
  value?: T;
  problem?: Message;
  reload(): void;
}

/** Loads again whenever `key` changes, keeping the old value on screen until the new one comes. */
export function useLoaded<T>(key: string, load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, "reload">>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ value }),
      (error) => isCurrent && setState((old) => ({ ...old, problem: reasonOf(error) })),
    );
    return () => {
      isCurrent = false;
    };
  }, [key, attempt]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}
