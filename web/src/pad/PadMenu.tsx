import { useState } from "preact/hooks";
import { useAction } from "../api/useAction";
import { useLoaded } from "../api/useLoaded";
import { language, t } from "../i18n";
import { Link } from "../router";
import { RulesText } from "../rules/RulesText";
import { DeliberateButton, Problem, Segments } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { LanguageChoice } from "../ui/Settings";
import { Share } from "../ui/Share";
import type { PadClient } from "./client";
import { Preparation } from "./NextDeal";
import type { Parts } from "./parts";
import type { PadState } from "./types";

const WAYS = ["follow", "pen"] as const;

interface MenuProps extends Parts {
  onFix(what: "players" | "points"): void;
}

export function PadMenu({ client, pad, page, canWrite, onFix, onClose }: MenuProps) {
  const { run, problem, isBusy } = useAction();
  const canEnd = canWrite && (pad.is_ended || !pad.is_over);
  return (
    <Dialog title={t("table.menu")} onClose={onClose}>
      <Preparation pad={pad} />
      <Keepsakes pad={pad} />
      {canWrite && (
        <div class="buttons">
          <button type="button" class="button" onClick={() => onFix("players")}>
            <Icon name="people" />
            {t("pad.fix_players")}
          </button>
          <button type="button" class="button" onClick={() => onFix("points")}>
            <Icon name="pen" />
            {t("pad.fix_points")}
          </button>
        </div>
      )}
      {canEnd && (
        <button
          type="button"
          class="button"
          disabled={isBusy}
          onClick={() => run(() => client.change({ is_ended: !pad.is_ended }).then(onClose))}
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

export function PadShare({ client, pad, canWrite, onClose }: Parts) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("follow");
  const givesPen = way === "pen" && canWrite;
  const path = givesPen ? `/pad/${pad.id}/pen#${client.token.value}` : `/pad/${pad.id}`;
  return (
    <Dialog title={t("house.share")} onClose={onClose}>
      {canWrite && (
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
      {givesPen && <TakingBack client={client} />}
    </Dialog>
  );
}

function TakingBack({ client }: { client: PadClient }) {
  const pens = useLoaded(`${client.token.value}`, () => client.countPens()).value;
  const [stage, setStage] = useState<"offered" | "asking" | "done">("offered");
  const { run, problem, isBusy } = useAction();
  if (!pens?.is_keeper) return null;
  if (stage === "done") return <p role="status">{t("pad.pen_is_back")}</p>;
  const takeBack = () => run(() => client.takePenBack().then(() => setStage("done")));
  return (
    <>
      {pens.others > 0 && <p>{t("pad.other_pens", { count: pens.others })}</p>}
      <Problem reason={problem} />
      <DeliberateButton
        since={stage}
        class={stage === "asking" ? "button bad" : "button"}
        disabled={isBusy}
        onClick={() => (stage === "asking" ? takeBack() : setStage("asking"))}
      >
        <span aria-live="polite">
          {t(stage === "asking" ? "pad.take_pen_back_sure" : "pad.take_pen_back")}
        </span>
      </DeliberateButton>
    </>
  );
}
