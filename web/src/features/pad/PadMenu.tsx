import { backend, isOnDevice, type PadState } from "../../backend";
import { language, t } from "../../shared/i18n";
import { hasServer } from "../../shared/site";
import {
  ActionButton,
  Button,
  Dialog,
  Download,
  LanguageChoice,
  Link,
  ReportName,
} from "../../shared/ui";
import { Keep } from "../device/Keep";
import { RulesText } from "../rules/RulesText";
import { Preparation } from "./form/NextDeal";
import { PadOnScreen } from "./PadOnScreen";
import type { PadProps } from "./props";

interface MenuProps extends PadProps {
  onOpen(panel: "players" | "points" | "send" | "share"): void;
}

export function PadMenu({ client, pad, page, canWrite, onOpen, onClose }: MenuProps) {
  const canEnd = canWrite && (pad.is_ended || !pad.is_over);
  return (
    <Dialog title={t("table.menu")} onClose={onClose}>
      <Preparation pad={pad} />
      <Exports pad={pad} />
      {canWrite && (
        <PadOnScreen
          client={client}
          pad_id={pad.id}
          onSend={() => onOpen(hasServer ? "share" : "send")}
        />
      )}
      {canWrite && (
        <div class="buttons">
          <Button icon="people" onClick={() => onOpen("players")}>
            {t("pad.fix_players")}
          </Button>
          <Button icon="pen" onClick={() => onOpen("points")}>
            {t("pad.fix_points")}
          </Button>
        </div>
      )}
      {canEnd && (
        <ActionButton
          icon={pad.is_ended ? "again" : "flag"}
          act={() => client.writer.change(() => ({ is_ended: !pad.is_ended })).then(onClose)}
        >
          {t(pad.is_ended ? "pad.resume" : "pad.end_early")}
        </ActionButton>
      )}
      {!hasServer && (
        <Button icon="upload" data-action="send" onClick={() => onOpen("send")}>
          {t("pad.send.to_server")}
        </Button>
      )}
      {!isOnDevice(pad.id) && <Keep />}
      <LanguageChoice />
      <details class="more">
        <summary>{t("home.rules")}</summary>
        <RulesText page={page} level={3} />
      </details>
      {!isOnDevice(pad.id) && <ReportName kind="pad" id={pad.id} names={pad.players} />}
    </Dialog>
  );
}

export function Exports({ pad }: { pad: PadState }) {
  return (
    <div class="buttons">
      <Download
        label={t("pad.csv")}
        load={() => backend.exportPad({ pad_id: pad.id, lang: language() })}
      />
      <Link icon="printer" to={`/pad/${pad.id}/print`} class="button">
        {t("pad.print")}
      </Link>
    </div>
  );
}
