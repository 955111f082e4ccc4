import { installation, mayHaveGamesOnDevice, uninstall } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { ActionButton, useLoaded } from "../../shared/ui";
import { Export } from "../backup/Export";
import { Import } from "../backup/Import";
import { ErasureAdvice } from "../device/HomeScreen";
import { Keep } from "../device/Keep";

export function OnThisDevice({ onImported }: { onImported(): void }) {
  const { state } = installation.value;
  const isSafe = useLoaded("persisted", async () => navigator.storage?.persisted(), state).value;
  return (
    <section class="on-this-device stack" aria-label={t("device.title")}>
      <Keep />
      <details class="more">
        <summary>{t("device.transfer")}</summary>
        <div class="stack">
          <p class="muted small">{t("device.transfer_help")}</p>
          {!isSafe && mayHaveGamesOnDevice() && <ErasureAdvice />}
          <Export />
          <Import onImported={onImported} />
          {hasServer && state === "ready" && (
            <ActionButton act={uninstall}>{t("device.stop")}</ActionButton>
          )}
        </div>
      </details>
    </section>
  );
}
