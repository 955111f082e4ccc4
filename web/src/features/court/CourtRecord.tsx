import { MEMBERS, readCourt } from "../../shared/court";
import { t } from "../../shared/i18n";
import { Problem, usePolled } from "../../shared/ui";
import { Members } from "./Members";

const RECOUNT_MS = 2000;

export function CourtRecord() {
  const { value, problem, reload } = usePolled("court", readCourt, RECOUNT_MS, (court) =>
    Boolean(court.uncounted),
  );
  return (
    <section class="sheet paper stack court-record-sheet">
      <h2>{t("court.title")}</h2>
      <Problem reason={problem} retry={reload} />
      <Members members={MEMBERS} court={value} />
    </section>
  );
}
