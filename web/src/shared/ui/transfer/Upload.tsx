import { useState } from "preact/hooks";
import type { Message } from "../../../backend";
import { describe, t } from "../../i18n";
import { Dialog } from "../Dialog";
import { Problem } from "../fields/controls";
import { useAction } from "../hooks/useAction";
import { Icon } from "../Icon";

interface UploadProps<T> {
  label: string;
  /** Enough for the server to see that a file is past its limit, without sending it all. */
  mostBytes: number;
  send(file: Blob): Promise<T>;
  onRead(read: T): void;
}

/** Whatever the server had to guess about the file is shown before going on. */
export function Upload<T extends { notes: Message[] }>(props: UploadProps<T>) {
  const { label, mostBytes, send, onRead } = props;
  const { run, problem, isBusy } = useAction();
  const [guessed, setGuessed] = useState<T | null>(null);
  const upload = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    await run(async () => {
      const read = await send(file.slice(0, mostBytes));
      (read.notes.length ? setGuessed : onRead)(read);
    });
    input.value = ""; // so that the same file, once mended, can be picked again
  };
  return (
    <>
      <label class="button upload" aria-busy={isBusy}>
        <Icon name="upload" />
        {label}
        <input type="file" class="covering" onChange={(event) => upload(event.currentTarget)} />
      </label>
      <Problem reason={problem} inFile />
      {guessed && (
        <Dialog title={label} action={t("table.understood")} onClose={() => onRead(guessed)}>
          {guessed.notes.map((note) => (
            <p key={describe(note)}>{describe(note, { inFile: true })}</p>
          ))}
        </Dialog>
      )}
    </>
  );
}
