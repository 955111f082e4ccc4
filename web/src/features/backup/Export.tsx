import { useState } from "preact/hooks";
import { type Message, mayHaveGamesOnDevice } from "../../backend";
import { describe, t } from "../../shared/i18n";
import { Download } from "../../shared/ui";
import { importsDone, makeBackup, ServerMissing } from "./file";

export function Export() {
  const [isBusy, setBusy] = useState(false);
  const [gaps, setGaps] = useState<Message[]>([]);
  const [lacksServer, setLacksServer] = useState(false);
  const load = async (withServer?: boolean) => {
    setBusy(true);
    setGaps([]);
    try {
      const backup = await makeBackup(withServer);
      setGaps(backup.gaps);
      if (withServer !== false) setLacksServer(false);
      return backup.file;
    } catch (error) {
      if (error instanceof ServerMissing) setLacksServer(true);
      throw error;
    } finally {
      setBusy(false);
    }
  };
  return (
    <div class="stack">
      {/* An import clears the refusal that there is nothing to export. */}
      <Download key={importsDone.value} label={t("device.export")} load={() => load()} />
      {lacksServer && <p class="small">{t("device.not_exported")}</p>}
      {lacksServer && mayHaveGamesOnDevice() && (
        <Download label={t("device.export_device")} load={() => load(false)} />
      )}
      <div class="stack announced" role="status">
        {isBusy && <p class="muted small">{t("device.exporting")}</p>}
        {gaps.map((gap) => (
          <p key={gap.code} class="small">
            {describe(gap)}
          </p>
        ))}
      </div>
    </div>
  );
}
