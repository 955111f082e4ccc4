import { type Signal, signal } from "@preact/signals";

/** The keys of the stores whose latest value the browser would not keep. */
const unsaved = new Set<string>();

/** Whether a reload would lose something, because storage is blocked or full. */
export const hasUnsavedChanges = (): boolean => unsaved.size > 0;

/** A signal that is kept on the device, where the browser allows it, and shared by its tabs. */
export class SavedStore<T extends object> {
  private readonly current: Signal<T>;

  /** `upgrade` brings what an earlier version stored to today's shape. */
  constructor(
    private readonly key: string,
    defaults: T,
    upgrade = (stored: T) => stored,
  ) {
    this.current = signal(read(key, defaults, upgrade));
    globalThis.addEventListener?.("storage", (event) => {
      if (event.key === key) this.current.value = read(key, defaults, upgrade);
    });
  }

  /** Turns false once storage has turned out to be blocked or full. */
  get isKept(): boolean {
    return !unsaved.has(this.key);
  }

  get value(): T {
    return this.current.value;
  }

  set value(value: T) {
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      unsaved.delete(this.key);
    } catch {
      unsaved.add(this.key);
    }
    this.current.value = value;
  }

  patch(change: Partial<T>): void {
    this.value = { ...this.current.peek(), ...change };
  }
}

/** Unless asked, a browser may erase storage when room is short, and Safari after an idle week. */
export function askToKeepStorage(): void {
  void navigator.storage?.persist().catch(() => {}); // there is none over plain HTTP
}

function read<T>(key: string, defaults: T, upgrade: (stored: T) => T): T {
  try {
    return upgrade({ ...defaults, ...JSON.parse(localStorage.getItem(key) ?? "{}") });
  } catch {
    return defaults;
  }
}
