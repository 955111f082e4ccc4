import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { describe, type Message, t } from "../i18n";

interface SegmentsProps<T> {
  label: string;
  isLabelUnseen?: boolean;
  options: readonly T[];
  value: T;
  name(option: T): ComponentChildren;
  onChange(option: T): void;
}

/** One of a few, side by side. */
export function Segments<T>(props: SegmentsProps<T>) {
  const { label, isLabelUnseen, options, value, name, onChange } = props;
  const group = useId();
  return (
    <fieldset>
      <legend class={isLabelUnseen ? "unseen" : "label"}>{label}</legend>
      <div class="segments">
        {options.map((option) => (
          <label key={String(option)} class={option === value ? "chosen" : undefined}>
            <input
              type="radio"
              class="covering"
              name={group}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {name(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SwitchProps {
  label: ComponentChildren;
  value: boolean;
  disabled?: boolean;
  onChange(value: boolean): void;
}

export function Switch({ label, value, disabled, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <span>{label}</span>
      <input
        class="toggle"
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={() => onChange(!value)}
      />
    </label>
  );
}

/** Longer than a double tap. */
const SETTLING_MS = 500;

interface DeliberateProps {
  /** Whenever this changes, what lies under the finger has. */
  since?: unknown;
  class?: string;
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

/** For what cannot be undone: the tap that brought it up cannot press it too. */
export function DeliberateButton({ since, onClick, children, ...rest }: DeliberateProps) {
  const [settled, setSettled] = useState<{ since: unknown } | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setSettled({ since }), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [since]);
  const isReady = settled !== null && settled.since === since;
  return (
    <button
      type="button"
      class="button"
      {...rest}
      aria-disabled={!isReady}
      onClick={() => isReady && onClick()}
    >
      {children}
    </button>
  );
}

export function Problem({ reason, retry }: { reason?: Message | null; retry?(): void }) {
  if (!reason) return null;
  return (
    <div class="problem" role="alert">
      {describe(reason)}
      {retry && (
        <button type="button" class="button" onClick={retry}>
          {t("app.retry")}
        </button>
      )}
    </div>
  );
}

/** A page's heading. It names the tab, and takes the focus so that a screen reader starts there. */
export function PageTitle({ text, ...rest }: { text: string; class?: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = text === "Barbu" ? text : `${text} · Barbu`;
  }, [text]);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1} {...rest}>
      {text}
    </h1>
  );
}
