import { useEffect, useState } from "preact/hooks";
import { backend, type Devices, type LinkedDevice } from "../../backend";
import { dateAndTime, t } from "../../shared/i18n";
import {
  Button,
  ConfirmButton,
  Dialog,
  Icon,
  Link,
  Problem,
  Share,
  useLoaded,
  useRefresh,
} from "../../shared/ui";
import { deviceName, isHandheld } from "./device-name";
import { syncPlayer, syncSettings, takeLeave } from "./sync";

const LOOK_MS = 2000;

export interface DevicesProps extends Devices {
  reload(): void;
}

export function DeviceList({ devices, reload }: DevicesProps) {
  const [isLinking, setLinking] = useState(false);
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
      <div class="buttons">
        <Button icon="plus" class="primary" data-action="link" onClick={() => setLinking(true)}>
          {t("player.link_another")}
        </Button>
        <Link to="/player/link" class="button">
          {t("player.have_code")}
        </Link>
      </div>
      {isLinking && <Code devices={devices} reload={reload} onClose={() => setLinking(false)} />}
    </section>
  );
}

function Code(props: { devices: LinkedDevice[]; reload(): void; onClose(): void }) {
  const { devices, reload, onClose } = props;
  const made = useLoaded("code", async () => {
    await syncPlayer(); // so that the other device finds them
    const { code, seconds } = await backend.makeCode({ body: { device: deviceName() } });
    return { code, endsAt: Date.now() + (seconds ?? 0) * 1000 };
  });
  const [known] = useState(devices.map(({ id }) => id));
  const joined = devices.find(({ id, is_this }) => !is_this && !known.includes(id));
  const [now, setNow] = useState(Date.now());
  const { code = "", endsAt = Infinity } = made.value ?? {};
  const isOver = now >= endsAt;
  const look = () => {
    setNow(Date.now());
    reload();
  };
  useRefresh(look, joined || isOver ? undefined : LOOK_MS);
  useEffect(() => {
    if (joined) void syncSettings();
  }, [joined?.id]);
  if (joined) {
    return (
      <Dialog
        key="done"
        title={t("player.linked")}
        action={t("table.understood")}
        onClose={onClose}
      >
        <p>{t("player.linked_help", { device: joined.name })}</p>
      </Dialog>
    );
  }
  const minutes = Math.ceil((endsAt - Math.max(now, Date.now())) / 60_000);
  return (
    <Dialog title={t("player.link_another")} onClose={onClose}>
      <Problem reason={made.problem} retry={made.reload} />
      {isOver && (
        <>
          <p>{t("player.ran_out")}</p>
          <Button icon="again" class="primary" onClick={made.reload}>
            {t("player.new_code")}
          </Button>
        </>
      )}
      {code && !isOver && (
        <>
          <p>{t("player.code_help")}</p>
          <Share path={`/player/link#${code}`} label={t("player.link_another")}>
            <strong class="link-code" translate={false}>
              {code.toUpperCase().replace(/^.{5}/, "$& ")}
            </strong>
            <p>{t("player.code_lasts", { count: Math.max(minutes, 1) })}</p>
            <p>
              <strong>{t("player.code_warning")}</strong>
            </p>
          </Share>
        </>
      )}
    </Dialog>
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
