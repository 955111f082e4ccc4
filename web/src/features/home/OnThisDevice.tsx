// The home page's part on keeping Barbu here, and on taking all games to another device.
import { installation, mayHaveGamesOnDevice, uninstall } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { Button, Problem, useAction, useLoaded } from "../../shared/ui";
import { Export } from "../backup/Export";
import { Import } from "../backup/Import";
import { ErasureAdvice } from "../device/HomeScreen";
import { Keep } from "../device/Keep";

export function OnThisDevice({ onImported }: { onImported(): void }) {
  return (
    <section class="on-this-device stack" aria-label={t("device.title")}>
      <Keep />
      <details class="more">
        <summary>{t("device.transfer")}</summary>
        <Transfer onImported={onImported} />
      </details>
    </section>
  );
}

function Transfer({ onImported }: { onImported(): void }) {
  const { run, problem } = useAction();
  const { state } = installation.value;
  const isSafe = useLoaded("persisted", async () => navigator.storage?.persisted(), state).value;
  return (
    <div class="stack">
      <p class="muted small">{t("device.transfer_help")}</p>
      {!isSafe && mayHaveGamesOnDevice() && <ErasureAdvice />}
      <Export />
      <Import onImported={onImported} />
      {hasServer && state === "ready" && (
        <Button onClick={() => run(uninstall)}>{t("device.stop")}</Button>
      )}
      <Problem reason={problem} />
    </div>
  );
}
