// Only a server can share a pad, so a device's own is sent to one first.

import { useState } from "preact/hooks";
import { backend, Refusal, said } from "../../backend";
import { eraseGame } from "../../shared/finished-games";
import { t } from "../../shared/i18n";
import { navigate } from "../../shared/router";
import {
  ActionForm,
  Button,
  Dialog,
  Problem,
  TextField,
  useAction,
  useLoaded,
} from "../../shared/ui";
import { passDraftOn } from "./form/drafts";
import { originOf, pathFor } from "./link";
import type { PadProps } from "./props";

/** With this after a pad's path, the pad opens with its share dialog. */
export const SHARING = "#share";

/** Moves a pad to the server, and gives its new id. It is erased here only once all has arrived. */
async function move(pad_id: string): Promise<string> {
  const body = await backend.copyPad({ pad_id });
  const { id } = await backend.receivePad({ body }).catch((error) => {
    const isSilent = error instanceof Refusal && error.reason.code === "app.unreachable";
    throw isSilent ? said("pad.send.no_network") : error;
  });
  const now = await backend.copyPad({ pad_id });
  const isWhole = JSON.stringify(now) === JSON.stringify(body); // another tab may have written
  await (isWhole ? eraseGame(pad_id) : backend.forgetPad({ pad_id: id }));
  return isWhole ? id : move(pad_id);
}

export function SendToOwnServer({ pad, waiting, onClose }: PadProps) {
  const { run, problem, isBusy } = useAction();
  const send = async () => {
    const id = await move(pad.id);
    passDraftOn(pad, id);
    navigate(`/pad/${id}${SHARING}`, { replace: true });
  };
  return (
    <Dialog title={t("house.share")} onClose={() => isBusy || onClose()}>
      <p>{t("pad.send.own_help", { server: location.host })}</p>
      <Problem reason={waiting.length ? said("pad.send.waiting") : problem} />
      <Button
        icon="upload"
        class="primary large"
        data-action="send"
        disabled={isBusy || waiting.length > 0}
        onClick={() => run(send)}
      >
        {t("pad.send.own")}
      </Button>
    </Dialog>
  );
}

export function SendToServer({ pad, waiting, onClose }: PadProps) {
  // The link is made ahead, since a browser opens a tab only straight after a tap.
  const path = useLoaded(`${pad.rev}`, () => backend.copyPad({ pad_id: pad.id }).then(pathFor));
  const [typed, setTyped] = useState("");
  const hindrance = waiting.length ? said("pad.send.waiting") : path.problem;
  const openTab = async () => {
    const origin = originOf(typed);
    if (!origin) throw said("pad.send.bad_address");
    open(origin + path.value, "_blank", "noopener");
  };
  return (
    <Dialog title={t("pad.send.title")} onClose={onClose}>
      <ActionForm label={t("pad.send.open")} disabled={!path.value || !!hindrance} act={openTab}>
        <p>{t("pad.send.help")}</p>
        <TextField
          label={t("pad.send.address")}
          name="server"
          inputMode="url"
          autocapitalize="none"
          spellcheck={false}
          placeholder="192.168.1.20:8000"
          value={typed}
          onChange={setTyped}
        />
        <Problem reason={hindrance} />
      </ActionForm>
    </Dialog>
  );
}
