import "./swatches.css";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { type Message, update } from "../../../backend";
import { describe, t } from "../../i18n";
import { path } from "../../router";
import { Button } from "../Button";
import { Link } from "../Link";

interface SegmentsProps<T> {
  label: string;
  isLabelUnseen?: boolean;
  options: readonly T[];
  value: T;
  name(option: T): ComponentChildren;
  /** With this, the options are shown as pictures, and their names must be plain text. */
  picture?(option: T): ComponentChildren;
  onChange(option: T): void;
}

export function Segments<T>(props: SegmentsProps<T>) {
  const { label, isLabelUnseen, options, value, name, picture, onChange } = props;
  const group = useId();
  return (
    <fieldset>
      <legend class={isLabelUnseen ? "unseen" : "label"}>{label}</legend>
      <div class={picture ? "swatches" : "segments"}>
        {options.map((option) => (
          <label key={String(option)} class={option === value ? "chosen" : undefined}>
            <input
              type="radio"
              class="covering"
              name={group}
              title={picture && String(name(option))}
              aria-label={picture && String(name(option))}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {(picture ?? name)(option)}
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

/** The messages that ask for a reload. An installed app has no button of the browser's for that. */
const ASK_FOR_RELOAD = [
  "app.updated",
  "device.blocked",
  "device.broken",
  "device.lost",
  "device.newer_file",
  "device.newer_games",
  "device.outdated",
  "player.gone",
];

/** Shows the button that does what a message asks, or else one that tries again. */
export function Remedy({ reason, retry }: { reason: Message; retry?(): void }) {
  if (ASK_FOR_RELOAD.includes(reason.code)) {
    return <Button onClick={() => location.reload()}>{t("app.reload")}</Button>;
  }
  if (reason.code === "device.full" && path.value !== "/") {
    return (
      <Link to="/" class="button">
        {t("device.make_room")}
      </Link>
    );
  }
  return retry ? <Button onClick={retry}>{t("app.retry")}</Button> : null;
}

interface ProblemProps {
  reason?: Message | null;
  /** The fault lies in a file, whose own keys then say where. */
  inFile?: boolean;
  retry?(): void;
}

export function Problem({ reason, inFile, retry }: ProblemProps) {
  if (!reason) return null;
  // Once the server's version has been fetched, waiting for it is over.
  const isUpdated = reason.code === "app.updating" && update.value?.isReady;
  const shown = isUpdated ? { code: "app.updated", params: {} } : reason;
  return (
    <div class="problem" role="alert">
      {describe(shown, { inFile })}
      <Remedy reason={shown} retry={retry} />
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
