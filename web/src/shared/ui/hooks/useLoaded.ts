import { useEffect, useState } from "preact/hooks";
import { type Message, reasonOf } from "../../../backend";

interface Loaded<T> {
  value?: T;
  /** Tells a value of undefined from none. */
  isLoaded: boolean;
  problem?: Message;
  reload(): void;
}

/**
 * `key` says what is loaded, and another key's value is never given. When only the `version`
 * changes, such as the language, the old value stays on screen until the new one comes.
 */
export function useLoaded<T>(key: string, load: () => Promise<T>, version = ""): Loaded<T> {
  const [state, setState] = useState<{ key: string; value?: T; problem?: Message }>({ key });
  const [attempt, setAttempt] = useState(0);
  const own = (known: typeof state) => (known.key === key ? known : { key });
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ key, value }),
      (error) => isCurrent && setState((old) => ({ ...own(old), problem: reasonOf(error) })),
    );
    return () => {
      isCurrent = false;
    };
  }, [key, version, attempt]);
  const known: typeof state = own(state);
  const { value, problem } = known;
  return {
    value,
    isLoaded: "value" in known,
    problem,
    reload: () => setAttempt((count) => count + 1),
  };
}
