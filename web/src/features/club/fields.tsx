import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Problem, submitted, TextField, useAction } from "../../shared/ui";

export const LONGEST_TITLE = 60;

interface TextFormProps {
  label: string;
  action: string;
  most: number;
  /** The text that is stored now. If there is none, the field empties after each save. */
  saved?: string;
  save(text: string): Promise<unknown>;
}

/** One text field, with its button beside it. */
export function TextForm({ label, action, most, saved, save }: TextFormProps) {
  const { run, problem, isBusy } = useAction();
  const [text, setText] = useState(saved ?? "");
  const submit = async () => (await run(() => save(text))) && saved === undefined && setText("");
  return (
    <form class="stack" onSubmit={submitted(submit)}>
      <div class="inline-form text-form">
        <TextField label={label} required maxLength={most} value={text} onChange={setText} />
        <Button type="submit" disabled={isBusy || text.trim() === saved}>
          {action}
        </Button>
      </div>
      <Problem reason={problem} />
    </form>
  );
}

/** A table whose `children` are its rows. A column with no heading is given as "". */
export function Figures({ columns, children }: { columns: string[]; children: ComponentChildren }) {
  const heading = (text: string) => (
    <th key={text} scope="col">
      <span>{text}</span>
    </th>
  );
  return (
    <table class="figures">
      <thead>
        <tr>{columns.map((text) => (text ? heading(text) : <td key="" />))}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
