import { useLayoutEffect, useState } from "preact/hooks";

/** A value that components can follow. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  patch(change: Partial<T>): void {
    this.set({ ...this.value, ...change });
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, redraw] = useState(store.value);
  useLayoutEffect(() => {
    redraw(store.value);
    return store.subscribe(() => redraw(store.value));
  }, [store]);
  return store.value;
}

/** A store that is kept on the device, where the browser allows it, and shared by its tabs. */
export class SavedStore<T extends object> extends Store<T> {
  /** False once storage has turned out to be blocked or full. */
  isKept = true;

  constructor(
    private readonly key: string,
    defaults: T,
  ) {
    super(read(key, defaults));
    addEventListener("storage", (event) => {
      if (event.key === key) super.set(read(key, defaults));
    });
  }

  override set(value: T): void {
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    super.set(value);
  }
}

/** Else a browser may erase it when room is short, and Safari after a week without a visit. */
export function askToKeepStorage(): void {
  void navigator.storage?.persist().catch(() => {}); // there is none over plain HTTP
}

function read<T>(key: string, defaults: T): T {
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return defaults;
  }
}
