import "./report.css";
import { useState } from "preact/hooks";
import { backend, type NewReport } from "../../backend";
import { t } from "../i18n";
import { Confirm, ConfirmButton } from "./actions";
import { Button } from "./Button";
import { Select } from "./fields/inputs";

/** Asks, and then tells the server's owner of a name, or of the line that has that `text`. */
export function ReportButton({ report, text }: { report: NewReport; text?: string }) {
  const [sent, setSent] = useState("");
  const key = JSON.stringify(report);
  const label = t(report.line === undefined ? "report.name" : "report.line");
  if (sent === key) {
    return (
      <Button icon="tick" aria-live="polite" disabled>
        {t("report.sent")}
      </Button>
    );
  }
  return (
    <ConfirmButton
      icon="flag"
      label={label}
      answer={t("report.send")}
      act={() => backend.report({ body: report }).then(() => setSent(key))}
    >
      <p>
        <strong>{report.name}</strong> {text}
      </p>
      <p>{t("report.help")}</p>
    </ConfirmButton>
  );
}

/** A quiet way to report any of the `names` that a page shows. */
export function ReportName(props: Pick<NewReport, "kind" | "id"> & { names: string[] }) {
  const { kind, id, names } = props;
  const [name, setName] = useState<string | null>(null);
  const [isSent, setSent] = useState(false);
  if (!names.length) return null;
  return (
    <div class="report-name muted small unprinted">
      <span aria-live="polite">{isSent && `${t("report.sent")} · `}</span>
      <button type="button" onClick={() => setName(names[0] ?? null)}>
        {t("report.a_name")}
      </button>
      {name !== null && (
        <Confirm
          label={t("report.a_name")}
          answer={t("report.send")}
          act={() => backend.report({ body: { kind, id, name } }).then(() => setSent(true))}
          onClose={() => setName(null)}
        >
          <Select
            label={t("report.which")}
            options={[...new Set(names)]}
            value={name}
            name={(each) => each}
            onChange={(each) => setName(each)}
          />
          <p>{t("report.help")}</p>
        </Confirm>
      )}
    </div>
  );
}
