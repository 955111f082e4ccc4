import type { ComponentChildren } from "preact";
import { hrefOf, navigate } from "../router";
import { Icon, type IconName } from "./Icon";

interface LinkProps {
  to: string;
  class?: string;
  label?: string;
  icon?: IconName;
  "aria-current"?: "page";
  /** If given, this is called in place of going there. */
  onFollow?(): unknown;
  children?: ComponentChildren;
}

export function Link({ to, label, icon, onFollow, children, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (onFollow) onFollow();
    else navigate(to);
  };
  return (
    <a href={hrefOf(to)} onClick={follow} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
