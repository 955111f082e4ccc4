import { signal } from "@preact/signals";

export const path = signal(location.pathname);
addEventListener("popstate", () => {
  path.value = location.pathname;
});

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

/** A private link has its token after the "#", which is never sent to a server. */
export const tokenInAddress = (): string => location.hash.slice(1).replace(/[^\w-]/g, "") || "none";
