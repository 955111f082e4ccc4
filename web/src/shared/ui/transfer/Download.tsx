// Hands a file to the user. In a Home Screen app on iOS a download can cover the app with a
// preview that has no way back, so there the file goes to the share sheet.
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { isInstalled, isIos } from "../../site";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { Problem } from "../fields/controls";
import { useAction } from "../hooks/useAction";

interface DownloadProps {
  label: string;
  load(): Promise<File>;
  /** The name to save it under, if not the file's own. */
  name?: string;
  disabled?: boolean;
}

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Every file of Barbu's is text, so one whose type cannot be shared goes as plain text. */
function shareable(file: File): File | undefined {
  const asText = (name: string) => new File([file], name, { type: "text/plain" });
  const forms = [file, asText(file.name), asText(`${file.name}.txt`)];
  return forms.find((each) => navigator.canShare?.({ files: [each] }) ?? true);
}

/** Gives false if the browser wants a new tap first. A file that cannot be shared is downloaded. */
async function share(file: File): Promise<boolean> {
  const shared = "share" in navigator && shareable(file);
  try {
    if (shared) await navigator.share({ files: [shared] });
    else download(file);
  } catch (error) {
    const { name } = error as Error;
    if (name === "NotAllowedError") return false;
    // These two mean that the user closed the sheet, and that it is open already.
    if (name !== "AbortError" && name !== "InvalidStateError") download(file);
  }
  return true;
}

export function Download({ label, load, name, disabled }: DownloadProps) {
  const { run, problem, isBusy } = useAction();
  // A tap allows sharing for only a moment, which making the file can outlast.
  const [waiting, setWaiting] = useState<File | null>(null);
  const mustShare = isIos() && isInstalled();
  const save = async () => {
    const made = await load();
    const file = new File([made], name ?? made.name, { type: made.type });
    if (mustShare) void share(file).then((isDone) => isDone || setWaiting(file));
    else download(file);
  };
  const shareAgain = async (file: File) => {
    setWaiting(null);
    if (!(await share(file))) download(file);
  };
  return (
    <>
      <Button
        icon="download"
        disabled={disabled}
        aria-busy={isBusy}
        onClick={() => isBusy || run(save)}
      >
        {label}
      </Button>
      {mustShare && !("share" in navigator) && <p class="muted small">{t("share.may_cover")}</p>}
      <Problem reason={problem} />
      {waiting && (
        <Dialog title={t("share.file_ready")} onClose={() => setWaiting(null)}>
          <p class="ellipsis">{waiting.name}</p>
          <Button icon="upload" class="primary" onClick={() => shareAgain(waiting)}>
            {t("share.save_file")}
          </Button>
        </Dialog>
      )}
    </>
  );
}
