import { useState } from "preact/hooks";
import { type Imported, importFile } from "../../backend";
import { t } from "../../shared/i18n";
import { Dialog, Problem, Upload } from "../../shared/ui";
import { finishImport, importsDone, MOST_BYTES, OUTCOMES, type Report } from "./file";

export function Import() {
  const [progress, setProgress] = useState<{ done: number; all: number } | null>(null);
  const [report, setReport] = useState<Report | null>(null);
  const takeIn = async (imported: Imported) => {
    const all = imported.server_games.length;
    setReport(await finishImport(imported, (done) => setProgress({ done, all })));
    setProgress(null);
    importsDone.value += 1;
  };
  const counts = report?.counts ?? {};
  const found = OUTCOMES.filter((each) => counts[each]);
  return (
    <>
      {progress ? (
        <p role="status">{t("device.importing", progress)}</p>
      ) : (
        <Upload
          label={t("device.import")}
          mostBytes={MOST_BYTES + 1}
          send={importFile}
          onRead={takeIn}
        />
      )}
      {report && (
        <Dialog
          title={t("device.import")}
          action={t("table.understood")}
          onClose={() => setReport(null)}
        >
          {(found.length ? found : (["added"] as const)).map((each) => (
            <p key={each}>{t(`device.imported.${each}`, { count: counts[each] ?? 0 })}</p>
          ))}
          {Boolean(counts.added || counts.second_version) && <p>{t("device.imported.copies")}</p>}
          <Problem reason={report.problem} />
        </Dialog>
      )}
    </>
  );
}
