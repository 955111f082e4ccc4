import { useState } from "preact/hooks";
import type { RulesPage } from "../api/types";
import { useAction } from "../api/useAction";
import { language, t } from "../i18n";
import { Link } from "../router";
import { RulesText } from "../rules/RulesText";
import { Problem, Segments } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { LanguageChoice } from "../ui/Settings";
import { Share } from "../ui/Share";
import type { PadClient } from "./client";
import { Preparation } from "./NextDeal";
import type { PadState } from "./types";

const WAYS = ["follow", "pen"] as const;

interface MenuProps {
  client: PadClient;
  pad: PadState;
  page: RulesPage;
  onClose(): void;
}

export function PadMenu({ client, pad, page, onClose }: MenuProps) {
  const { run, problem, isBusy } = useAction();
  const canEnd = client.token && (pad.is_ended || !pad.is_over);
  return (
    <Dialog title={t("table.menu")} onClose={onClose}>
      <Preparation pad={pad} />
      <Keepsakes pad={pad} />
      {canEnd && (
        <button
          type="button"
          class="button"
          disabled={isBusy}
          onClick={() => run(() => client.setEnded(!pad.is_ended).then(onClose))}
        >
          <Icon name={pad.is_ended ? "again" : "flag"} />
          {t(pad.is_ended ? "pad.resume" : "pad.end_early")}
        </button>
      )}
      <Problem reason={problem} />
      <LanguageChoice />
      <details class="more">
        <summary>{t("home.rules")}</summary>
        <RulesText page={page} level={3} />
      </details>
    </Dialog>
  );
}

export function Keepsakes({ pad }: { pad: PadState }) {
  return (
    <div class="buttons">
      <a class="button" href={`/api/pads/${pad.id}/csv?lang=${language()}`} download>
        <Icon name="download" />
        {t("pad.csv")}
      </a>
      <Link to={`/pad/${pad.id}/print`} class="button">
        <Icon name="printer" />
        {t("pad.print")}
      </Link>
    </div>
  );
}

export function PadShare({ client, pad, onClose }: MenuProps) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("follow");
  const path = way === "pen" ? `/pad/${pad.id}/pen#${client.token}` : `/pad/${pad.id}`;
  return (
    <Dialog title={t("house.share")} onClose={onClose}>
      {client.token && (
        <Segments
          label={t("house.share")}
          isLabelUnseen
          options={WAYS}
          value={way}
          name={(option: typeof way) => t(`pad.ways.${option}`)}
          onChange={setWay}
        />
      )}
      <Share path={path} label={t(`pad.ways.${way}`)}>
        <p>{t(`pad.ways_help.${way}`)}</p>
      </Share>
    </Dialog>
  );
}
