import { installation, mayHaveGamesOnDevice, uninstall } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { ActionButton, useLoaded } from "../../shared/ui";
import { ErasureAdvice } from "../device/HomeScreen";
import { Export } from "./Export";
import { Import } from "./Import";

export function Transfer() {
  const { state } = installation.value;
  const isSafe = useLoaded("persisted", async () => navigator.storage?.persisted(), state).value;
  return (
    <section class="sheet paper stack transfer">
      <h2>{t("device.transfer")}</h2>
      <p class="muted small">{t("device.transfer_help")}</p>
      {!isSafe && mayHaveGamesOnDevice() && <ErasureAdvice />}
      <Export />
      <Import />
      {hasServer && state === "ready" && (
        <ActionButton act={uninstall}>{t("device.stop")}</ActionButton>
      )}
    </section>
  );
}
