import { useState } from "preact/hooks";
import type { Message } from "../../../backend";
import { describe, type Language, language, t } from "../../i18n";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { Problem } from "../fields/controls";
import { useAction } from "../hooks/useAction";
import { Icon } from "../Icon";

interface UploadProps<T> {
  label: string;
  /** Only this much is sent, which is enough for the server to see that a file is too large. */
  mostBytes: number;
  send(request: { body: Blob; lang: Language; code_page?: number }): Promise<T>;
  onRead(read: T): void;
}

/** Shows the notes on a file before going on, and offers another code page if one was guessed. */
export function Upload<T extends { notes: Message[] }>(props: UploadProps<T>) {
  const { label, mostBytes, send, onRead } = props;
  const { run, problem, isBusy } = useAction();
  const [noted, setNoted] = useState<{ read: T; body: Blob } | null>(null);
  const sendFile = (body: Blob, code_page?: number) =>
    run(async () => {
      setNoted(null);
      const read = await send({ body, lang: language(), code_page });
      if (read.notes.length) setNoted({ read, body });
      else onRead(read);
    });
  const guess = noted?.read.notes.find(({ code }) => code === "note.code_page");
  const upload = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    await sendFile(file.slice(0, mostBytes));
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
      {noted && (
        <Dialog title={label} action={t("table.understood")} onClose={() => onRead(noted.read)}>
          {noted.read.notes.map((note) => (
            <p key={describe(note)}>{describe(note, { inFile: true })}</p>
          ))}
          {guess && (
            <Button onClick={() => sendFile(noted.body, Number(guess.params.other))}>
              {t("file.read_as", { page: guess.params.other })}
            </Button>
          )}
        </Dialog>
      )}
    </>
  );
}
