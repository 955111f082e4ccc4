import { useState } from "preact/hooks";
import { backend } from "../../backend";
import { t } from "../../shared/i18n";
import { Dialog, Segments, Share, SureButton, useLoaded } from "../../shared/ui";
import { PadOnScreen } from "./PadOnScreen";
import type { PadProps } from "./props";
import type { PadClient } from "./sync/client";

const WAYS = ["follow", "pen"] as const;

export function PadShare({ client, pad, canWrite, onClose }: PadProps) {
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
      {canWrite && !givesPen && <PadOnScreen client={client} pad_id={pad.id} />}
      {givesPen && <TakingBack client={client} pad_id={pad.id} />}
    </Dialog>
  );
}

function TakingBack({ client, pad_id }: { client: PadClient; pad_id: string }) {
  const count = () => client.ask(backend.countPens, { pad_id });
  const pens = useLoaded(pad_id, count, `${client.token.value}`).value;
  const [isDone, setDone] = useState(false);
  if (!pens?.is_keeper) return null;
  if (isDone) return <p role="status">{t("pad.pen_is_back")}</p>;
  const takeBack = async () => {
    client.token.value = (await client.ask(backend.takePensBack, { pad_id })).token;
    setDone(true);
  };
  return (
    <>
      {pens.others > 0 && <p>{t("pad.other_pens", { count: pens.others })}</p>}
      <SureButton question={t("pad.take_pen_back_sure")} act={takeBack}>
        {t("pad.take_pen_back")}
      </SureButton>
    </>
  );
}
