import { installation } from "../../backend";
import { language, t } from "../../shared/i18n";

const inMegabytes = (bytes: number) =>
  (bytes / 1e6).toLocaleString(language(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** A progress bar, which shows the megabytes while Barbu is being downloaded. */
export function Progress({ label }: { label: string }) {
  const now = installation.value;
  const known = now.state === "downloading" ? now : undefined;
  return (
    <label class="row spread progress">
      <span>{label}</span>
      {known && (
        <small class="muted">
          {t("device.progress", { done: inMegabytes(known.bytes), all: inMegabytes(known.of) })}
        </small>
      )}
      <progress key={!known} value={known?.bytes} max={known?.of} />
    </label>
  );
}
