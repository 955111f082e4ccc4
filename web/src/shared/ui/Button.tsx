import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { useTimeout } from "./hooks/events";
import { Icon, type IconName } from "./Icon";

interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "role"> {
  icon?: IconName;
  /** These classes are added to `button`, such as `primary large`. */
  class?: string;
  children: ComponentChildren;
}

export function Button({ icon, class: extra, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={extra ? `button ${extra}` : "button"} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** This is longer than a double tap. */
const SETTLING_MS = 500;

interface DeliberateProps extends ButtonProps {
  /** The wait starts again when this changes, as another button is then under the finger. */
  since?: unknown;
  onClick(): void;
}

/** A button for what cannot be undone. The tap that brought it up cannot press it too. */
export function DeliberateButton({ since, onClick, ...rest }: DeliberateProps) {
  const [settled, setSettled] = useState<{ since: unknown } | null>(null);
  useTimeout(SETTLING_MS, () => setSettled({ since }), [since]);
  const isReady = settled !== null && settled.since === since;
  return <Button {...rest} aria-disabled={!isReady} onClick={() => isReady && onClick()} />;
}
