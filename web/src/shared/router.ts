// Keeps the screen's address and the history. A static host has only the one page, so there a
// screen's path follows a "#". Each open dialog has an entry too, so that Back closes it.
import { signal } from "@preact/signals";
import { hasServer } from "./site";

const here = () =>
  hasServer ? location : new URL(`https://-/${location.hash.replace(/^#\/*/, "")}`);

export const path = signal(here().pathname);

/** Changes with the fragment too. */
export const address = signal(location.href);

export const hrefOf = (to: string): string => (hasServer ? to : `${location.pathname}#${to}`);

/** What closes each open dialog, the topmost last. */
const dialogs: (() => void)[] = [];
const depth = (): number => history.state?.dialogs ?? 0;
/** Going back takes a moment, in which the history must be left alone. */
let isRewinding = false;
let destination: { to: string; replace: boolean } | null = null;

/** Leaves one entry for each dialog; none while there is another screen to go to. */
function settle(): void {
  if (isRewinding) return;
  const spare = depth() - (destination ? 0 : dialogs.length);
  if (spare > 0) {
    isRewinding = true;
    history.go(-spare);
  } else if (destination) {
    history[destination.replace ? "replaceState" : "pushState"](null, "", hrefOf(destination.to));
    destination = null;
    arrive();
    scrollTo(0, 0);
  } else {
    for (let count = depth() + 1; count <= dialogs.length; count++)
      history.pushState({ dialogs: count }, "");
  }
}

function arrive(): void {
  path.value = here().pathname;
  address.value = location.href;
  setTimeout(settle); // once the page shows which dialogs are still open
}

addEventListener("popstate", () => {
  const isBack = !isRewinding && location.href === address.value;
  isRewinding = false;
  if (isBack) for (const close of dialogs.slice(depth()).reverse()) close();
  arrive();
});
// A reload closes the dialogs, but keeps their entries.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) isRewinding = false;
  settle();
});

export function navigate(to: string, { replace = false } = {}): void {
  destination = { to, replace };
  settle();
}

/** Notes where the reader is on this screen, for a reload or Back. */
export function keepPlace(to: string): void {
  if (isRewinding || destination) return;
  try {
    history.replaceState(history.state, "", hrefOf(to));
  } catch {
    return; // Safari allows only so many in a row
  }
  path.value = here().pathname;
  address.value = location.href;
}

/** Back calls `close`, until the function that this gives is called. */
export function closeOnBack(close: () => void): () => void {
  dialogs.push(close);
  queueMicrotask(settle);
  return () => {
    dialogs.splice(dialogs.indexOf(close), 1);
    queueMicrotask(settle); // another dialog may be taking its place
  };
}

/** Gives what follows the path and its "#", which is never sent to a server. */
export const fragment = (): string => here().hash;

export const tokenInAddress = (): string => fragment().replace(/[^\w-]/g, "") || "none";
