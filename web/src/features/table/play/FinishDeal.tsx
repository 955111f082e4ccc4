import type { StartedTable } from "../../../backend";
import { t } from "../../../shared/i18n";
import { DeliberateButton } from "../../../shared/ui";
import { isAgainstBots, isContest } from "../words";

export function FinishDeal({ table, onFinish }: { table: StartedTable; onFinish(): void }) {
  if (!isAgainstBots(table) || isContest(table)) return null;
  return (
    <DeliberateButton icon="skip" onClick={onFinish}>
      {t("finish.action")}
    </DeliberateButton>
  );
}
