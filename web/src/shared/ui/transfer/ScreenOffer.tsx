// Says how to put a table, a pad or a night on a television or a tablet.
import "./screen-offer.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ScreenCode, ScreenSubject } from "../../../backend";
import { t } from "../../i18n";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { Problem } from "../fields/controls";
import { useLoaded } from "../hooks/useLoaded";
import { Link } from "../Link";
import { Share, useSharedLink } from "./Share";

export const SCREEN_PATH = "/tv";

export const screenPath = ({ kind, id }: ScreenSubject): string => `${SCREEN_PATH}/${kind}/${id}`;

export const spacedCode = (code: string): string => code.replace(/^\d{3}/, "$& ");

/** Gives the least of a link that a browser's address bar needs. */
export function typedAddress(link: string): string {
  const { host, pathname } = new URL(link);
  return host + pathname.replace(/\/$/, "");
}

interface OfferProps extends ScreenSubject {
  askForCode(): Promise<ScreenCode>;
  /** If given, this says why no screen can show it, in place of the instructions. */
  obstacle?: ComponentChildren;
}

export function ScreenOffer({ obstacle, ...props }: OfferProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="screen" data-action="screen" onClick={() => setOpen(true)}>
        {t("screen.offer")}
      </Button>
      {isOpen && (
        <Dialog title={t("screen.title")} onClose={() => setOpen(false)}>
          {obstacle || <Instructions {...props} />}
        </Dialog>
      )}
    </>
  );
}

function Instructions({ askForCode, ...subject }: OfferProps) {
  const { value, problem, reload } = useLoaded(subject.id, askForCode);
  const start = useSharedLink(SCREEN_PATH);
  return (
    <>
      <p>{t(`screen.help.${subject.kind}`)}</p>
      <ol class="screen-steps">
        <li>
          {t("screen.open")} <strong class="address">{typedAddress(start.link)}</strong>
          {start.link.includes("entry=") && <small class="muted">{t("screen.password")}</small>}
        </li>
        <li>
          {t("screen.type")}{" "}
          <strong data-code={value?.code}>{value ? spacedCode(value.code) : "…"}</strong>
        </li>
      </ol>
      <Problem reason={problem} retry={reload} />
      <Share path={screenPath(subject)} label={t("screen.title")}>
        <div class="stack">
          <p class="muted">{t("screen.scan")}</p>
          <Link to={screenPath(subject)} class="button">
            {t("screen.use_this")}
          </Link>
        </div>
      </Share>
    </>
  );
}
