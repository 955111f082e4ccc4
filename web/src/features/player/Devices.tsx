import { useState } from "preact/hooks";
import { backend, type Devices, type LinkedDevice } from "../../backend";
import { dateAndTime, t } from "../../shared/i18n";
import { Button, ConfirmButton, Icon } from "../../shared/ui";
import { isHandheld } from "./device-name";
import { SwitchDialog } from "./Switching";
import { syncPlayer, takeLeave } from "./sync";

export interface DevicesProps extends Devices {
  reload(): void;
}

export function DeviceList({ devices, reload }: DevicesProps) {
  const [isSwitching, setSwitching] = useState(false);
  return (
    <section class="sheet paper stack">
      <h2>{t("player.devices")}</h2>
      {devices.length < 2 ? (
        <p>{t("player.devices_help")}</p>
      ) : (
        <ul class="devices">
          {devices.map((device) => (
            <li key={device.id}>
              <Icon name={isHandheld(device.name) ? "phone" : "screen"} />
              <span>
                <strong>{device.name}</strong>{" "}
                {device.is_this && <em class="tag">{t("player.this_device")}</em>}
                <small class="block muted">
                  {device.is_this
                    ? t("player.linked_at", { time: dateAndTime(device.linked_at * 1000) })
                    : t("player.seen_at", { time: dateAndTime(device.seen_at * 1000) })}
                </small>
              </span>
              <CutOff device={device} reload={reload} />
            </li>
          ))}
        </ul>
      )}
      <Button icon="phone" class="primary" data-action="link" onClick={() => setSwitching(true)}>
        {t("switching.title")}
      </Button>
      {isSwitching && <SwitchDialog onLinked={reload} onClose={() => setSwitching(false)} />}
    </section>
  );
}

function CutOff({ device, reload }: { device: LinkedDevice; reload(): void }) {
  const cutOff = async () => {
    if (device.is_this) await syncPlayer();
    await backend.cutOffDevice({ device_id: device.id }).finally(reload);
    if (device.is_this) await takeLeave();
  };
  return (
    <ConfirmButton title={device.name} label={t("player.cut_off")} act={cutOff}>
      <p>{t(device.is_this ? "player.cut_off_this" : "player.cut_off_help")}</p>
      {device.has_seen_recovery && <p>{t("player.cut_off_recovery")}</p>}
    </ConfirmButton>
  );
}
