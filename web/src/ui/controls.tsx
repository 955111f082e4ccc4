import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Message } from "../backend";
import { describe, t } from "../i18n";
import { Button } from "./Button";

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

interface ProblemProps {
  reason?: Message | null;
  /** The fault lies in a file, whose own keys then say where. */
  inFile?: boolean;
  retry?(): void;
}

export function Problem({ reason, inFile, retry }: ProblemProps) {
  if (!reason) return null;
  return (
    <div class="problem" role="alert">
      {describe(reason, { inFile })}
      {retry && <Button onClick={retry}>{t("app.retry")}</Button>}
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
