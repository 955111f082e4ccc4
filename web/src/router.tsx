import type { ComponentChildren } from "preact";
import { Store } from "./store";

export const path = new Store(location.pathname);
addEventListener("popstate", () => path.set(location.pathname));

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.set(location.pathname);
  scrollTo(0, 0);
}

interface LinkProps {
  to: string;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

export function Link({ to, label, children, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  };
  return (
    <a href={to} onClick={follow} aria-label={label} title={label} {...rest}>
      {children}
    </a>
  );
}
