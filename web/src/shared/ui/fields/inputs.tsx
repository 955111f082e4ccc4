import type { ComponentProps } from "preact";

interface TextProps extends Omit<ComponentProps<"input">, "onChange" | "type" | "role" | "list"> {
  list?: string;
  onChange(text: string): void;
}

export function TextInput({ onChange, ...rest }: TextProps) {
  return (
    <input
      type="text"
      class="text-input"
      {...rest}
      onInput={(e) => onChange(e.currentTarget.value)}
    />
  );
}

export function TextField({ label, ...rest }: TextProps & { label: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: TextInput is its control
    <label>
      <span class="label">{label}</span>
      <TextInput {...rest} />
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  /** The option "" stands for no answer, with which the form cannot be sent. */
  options: readonly T[];
  value: T;
  name(option: T): string;
  onChange(option: T): void;
}

/** A drop-down list. A `value` that is not among the options is listed after them. */
export function Select<T>({ label, value, options, name, onChange }: SelectProps<T>) {
  const listed = options.includes(value) ? options : [...options, value];
  return (
    <label>
      <span class="label">{label}</span>
      <select
        class="text-input ellipsis"
        required
        value={value === "" ? "" : listed.indexOf(value)}
        onChange={(event) => onChange(listed[event.currentTarget.selectedIndex] as T)}
      >
        {listed.map((option, place) => (
          <option key={place} value={option === "" ? "" : place}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
