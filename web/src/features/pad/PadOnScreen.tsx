import { backend, isOnDevice } from "../../backend";
import { t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import { Button, ScreenOffer } from "../../shared/ui";
import type { PadClient } from "./sync/client";

interface OnScreenProps {
  client: PadClient;
  pad_id: string;
  /** Opens the dialog that sends a device's own pad to a server. */
  onSend?(): void;
}

export function PadOnScreen({ client, pad_id, onSend }: OnScreenProps) {
  const obstacle = isOnDevice(pad_id) && (
    <>
      <p>{t("screen.pad_on_device")}</p>
      <Button icon="upload" class="primary large" onClick={onSend}>
        {t(hasServer ? "pad.send.own" : "pad.send.to_server")}
      </Button>
    </>
  );
  const askForCode = () => client.ask(backend.givePadCode, { pad_id });
  return <ScreenOffer kind="pad" id={pad_id} askForCode={askForCode} obstacle={obstacle} />;
}
