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

/** A store that is kept on the device, where the browser allows it. */
export function savedStore<T extends object>(key: string, defaults: T): Store<T> {
  const read = (): T => {
    try {
      return { ...defaults, ...JSON.parse(localStorage.getItem(key) ?? "{}") };
    } catch {
      return defaults;
    }
  };
  const store = new Store(read());
  store.subscribe(() => {
    try {
      localStorage.setItem(key, JSON.stringify(store.value));
    } catch {
      // Storage is blocked or full: the value lasts for this visit.
    }
  });
  return store;
}
