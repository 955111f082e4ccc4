import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Button, Problem, useAction } from "../../shared/ui";

export const LONGEST_TITLE = 60;

export const submitted = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};

interface TextFieldProps {
  label: string;
  value: string;
  most: number;
  onChange(value: string): void;
  children?: ComponentChildren;
}

export function TextField({ label, value, most, onChange, children }: TextFieldProps) {
  const id = useId();
  return (
    <div>
      <label class="label" for={id}>
        {label}
      </label>
      <div class="inline-form">
        <input
          id={id}
          class="text-input"
          required
          maxLength={most}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        {children}
      </div>
    </div>
  );
}

interface TextFormProps {
  label: string;
  action: string;
  most: number;
  /** Without it, the field empties once it is saved. */
  saved?: string;
  save(text: string): Promise<unknown>;
}

export function TextForm({ label, action, most, saved, save }: TextFormProps) {
  const { run, problem, isBusy } = useAction();
  const [text, setText] = useState(saved ?? "");
  const submit = async () => (await run(() => save(text))) && saved === undefined && setText("");
  return (
    <form class="stack" onSubmit={submitted(submit)}>
      <TextField label={label} value={text} most={most} onChange={setText}>
        <Button type="submit" disabled={isBusy || text.trim() === saved}>
          {action}
        </Button>
      </TextField>
      <Problem reason={problem} />
    </form>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: { id: string; name: string }[];
  onChange(id: string): void;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  const id = useId();
  return (
    <div>
      <label class="label" for={id}>
        {label}
      </label>
      <select
        id={id}
        class="text-input"
        required
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map((option) => (
          <option key={option.id} value={option.id}>
            {option.name}
          </option>
        ))}
      </select>
    </div>
  );
}
