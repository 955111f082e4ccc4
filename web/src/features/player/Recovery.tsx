import { useState } from "preact/hooks";
import { backend } from "../../backend";
import { dateAndTime, t } from "../../shared/i18n";
import {
  ActionButton,
  ConfirmButton,
  Dialog,
  Download,
  Share,
  useSharedLink,
} from "../../shared/ui";
import type { DevicesProps } from "./Devices";
import { deviceName } from "./device-name";
import { syncSettings } from "./sync";

export function Recovery({ recovery_at, reload }: DevicesProps) {
  const [secret, setSecret] = useState("");
  const make = async () => {
    await syncSettings();
    setSecret((await backend.makeRecovery({ body: { device: deviceName() } })).code);
    reload();
  };
  const button = { icon: "shield", "data-action": "recovery", act: make } as const;
  return (
    <section class="sheet paper stack">
      <h2>{t("player.recovery")}</h2>
      <p>
        {recovery_at
          ? t("player.recovery_at", { time: dateAndTime(recovery_at * 1000) })
          : t("player.recovery_help")}
      </p>
      {recovery_at ? (
        <ConfirmButton
          {...button}
          title={t("player.recovery")}
          label={t("player.replace_recovery")}
        >
          <p>{t("player.replace_help")}</p>
        </ConfirmButton>
      ) : (
        <ActionButton {...button}>{t("player.make_recovery")}</ActionButton>
      )}
      {secret && <Saving secret={secret} onClose={() => setSecret("")} />}
    </section>
  );
}

function Saving({ secret, onClose }: { secret: string; onClose(): void }) {
  const path = `/player/link#${secret}`;
  const { link } = useSharedLink(path);
  const file = async () =>
    new File([`${t("player.recovery_file")}\n\n${link}\n`], "barbu.txt", { type: "text/plain" });
  return (
    <Dialog title={t("player.recovery")} onClose={onClose}>
      <Share path={path} label={t("player.recovery")}>
        <p>{t("player.save_recovery")}</p>
        <p>
          <strong>{t("player.recovery_warning")}</strong>
        </p>
      </Share>
      <Download label={t("player.save_file")} load={file} />
    </Dialog>
  );
}
