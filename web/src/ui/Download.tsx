import { Button } from "./Button";
import { Problem } from "./controls";
import { useAction } from "./useAction";

interface DownloadProps {
  label: string;
  load(): Promise<File>;
  /** In place of the file's own. */
  name?: string;
  disabled?: boolean;
}

export function Download({ label, load, name, disabled }: DownloadProps) {
  const { run, problem } = useAction();
  const save = async () => {
    const file = await load();
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name ?? file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <>
      <Button icon="download" disabled={disabled} onClick={() => run(save)}>
        {label}
      </Button>
      <Problem reason={problem} />
    </>
  );
}
