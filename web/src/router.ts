// A static host has only the one page, so there a screen's path follows a "#".
import { signal } from "@preact/signals";
import { hasServer } from "./site";

const here = () =>
  hasServer ? location : new URL(`https://-/${location.hash.replace(/^#\/*/, "")}`);

export const path = signal(here().pathname);
addEventListener("popstate", () => {
  path.value = here().pathname;
});

export const hrefOf = (to: string): string => (hasServer ? to : `${location.pathname}#${to}`);

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", hrefOf(to));
  path.value = here().pathname;
  scrollTo(0, 0);
}

/** What follows the path and its "#". It is never sent to a server. */
export const fragment = (): string => here().hash;

export const tokenInAddress = (): string => fragment().replace(/[^\w-]/g, "") || "none";
