import type { ComponentChildren } from "preact";
import { t } from "../../../shared/i18n";
import { Button, Icon, Segments } from "../../../shared/ui";
import type { Draft } from "../draft";
import { type KeyGroup, keyName, keysOf } from "./names";

export const LONGEST_RULES_NAME = 60;
const LONGEST_SENTENCE = 300;

interface FieldProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

export function SentenceField({ label, value, onChange }: FieldProps<string>) {
  return (
    <label>
      <span class="label">{label}</span>
      <textarea
        class="text-input sentence"
        maxLength={LONGEST_SENTENCE}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value.replace(/\n/g, " "))}
      />
    </label>
  );
}

interface CountPickerProps extends FieldProps<number | undefined> {
  /** The count `undefined` stands for any number. */
  counts: (number | undefined)[];
  differing: number[];
}

/** Says for how many players the controls below it are. */
export function CountPicker({ label, counts, differing, value, onChange }: CountPickerProps) {
  const name = (count?: number) =>
    count ? (
      <span class={differing.includes(count) ? "differs" : undefined}>{count}</span>
    ) : (
      t("house.counts.any")
    );
  return (
    <div class="counts">
      <Segments options={counts} {...{ label, value, name, onChange }} />
      <p class="muted" aria-live="polite">
        {value
          ? t("house.counts.only", { players: value })
          : differing.length > 0 && t("house.counts.except", { counts: differing })}
      </p>
    </div>
  );
}

interface KeySelectProps extends FieldProps<string> {
  draft: Draft;
  groups: KeyGroup[];
  used: string[];
}

/** Picks a trick, a suit, a rank or a card. With the value "" it shows its label, as an offer. */
export function KeySelect({ label, value, draft, groups, used, onChange }: KeySelectProps) {
  const isListed = groups.some((group) => keysOf(draft, group).includes(value));
  return (
    <select
      class={value ? "text-input" : "text-input offer"}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {!isListed && <option value={value}>{value ? keyName(value) : `+ ${label}`}</option>}
      {groups.map((group) => (
        <optgroup key={group} label={t(`house.groups.${group}`)}>
          {keysOf(draft, group)
            .filter((key) => key === value || !used.includes(key))
            .map((key) => (
              <option key={key} value={key}>
                {keyName(key)}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

interface KeyListProps extends FieldProps<string[]> {
  draft: Draft;
  groups: KeyGroup[];
  onRemove(key: string): void;
}

export function KeyList(props: KeyListProps) {
  const { label, value, onChange, onRemove } = props;
  return (
    <fieldset class="key-list">
      <legend class="label">{label}</legend>
      {value.map((key) => (
        <Button
          key={key}
          aria-label={t("house.remove", { name: keyName(key) })}
          onClick={() => onRemove(key)}
        >
          {keyName(key)}
          <Icon name="close" />
        </Button>
      ))}
      <KeySelect
        {...props}
        label={t("house.add_card")}
        value=""
        used={value}
        onChange={(key) => onChange([...value, key])}
      />
    </fieldset>
  );
}

interface MoreProps {
  title: string;
  isFaulty?: boolean;
  children: ComponentChildren;
}

export function More({ title, isFaulty, children }: MoreProps) {
  return (
    <details class="more">
      <summary>
        {title} {isFaulty && <small class="bad">{t("house.needs_mending")}</small>}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}
