import "./share.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { backend } from "../../../backend";
import { t } from "../../i18n";
import { hrefOf } from "../../router";
import { hasServer } from "../../site";
import { Button } from "../Button";
import { Problem } from "../fields/controls";
import { useAction } from "../hooks/useAction";
import { useLoaded } from "../hooks/useLoaded";

const QUIET_ZONE = 3;

/** Counts the times that phones were let in, each of which changes the server's address. */
const wifiOpenings = signal(0);

const describeServer = async () => (hasServer ? backend.describeServer() : undefined);

export const useServerFacts = () =>
  useLoaded("server", describeServer, `${wifiOpenings.value}`).value;

/** Makes a link to a screen, by the address at which other devices reach this server. */
export function useSharedLink(path: string) {
  const facts = useServerFacts();
  const isOwnComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const link = new URL(hrefOf(path), facts?.address ?? location.origin);
  if (facts?.entry) link.searchParams.set("entry", facts.entry);
  return {
    link: link.href,
    isKnown: !isOwnComputer || facts !== undefined,
    isOnlyHere: isOwnComputer && facts && !facts.address,
    mayOpenWifi: facts?.may_open_wifi,
  };
}

interface ShareProps {
  path: string;
  label: string;
  withQrCode?: boolean;
  children?: ComponentChildren;
}

export function Share({ path, label, withQrCode = true, children }: ShareProps) {
  const { link, isKnown, isOnlyHere, mayOpenWifi } = useSharedLink(path);
  const [copied, setCopied] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(link);
    } catch {
      if (document.execCommand("copy")) setCopied(link); // plain HTTP has no clipboard API
    }
  };
  const { run, problem, isBusy } = useAction();
  const openWifi = () => run(() => backend.openWifi().then(() => wifiOpenings.value++));
  const wifiButton = isOnlyHere && mayOpenWifi && (
    <Button
      icon="wifi"
      class="primary wifi"
      data-action="wifi"
      disabled={isBusy}
      onClick={openWifi}
    >
      {t("wifi.open")}
    </Button>
  );
  return (
    <div class="share stack">
      {!withQrCode && wifiButton}
      {withQrCode && (
        <div class="share-ways">
          {isOnlyHere ? wifiButton : <div class="qr">{isKnown && <QrCode link={link} />}</div>}
          <div>{children}</div>
        </div>
      )}
      <Problem reason={problem} />
      <input ref={field} class="text-input" readOnly aria-label={label} value={link} />
      <div class="buttons">
        <Button icon={copied === link ? "tick" : "link"} aria-live="polite" onClick={copy}>
          {t(copied === link ? "share.copied" : "share.copy")}
        </Button>
        {"share" in navigator && (
          <Button
            icon="upload"
            onClick={() => navigator.share({ url: link }).catch(() => undefined)}
          >
            {t("share.send")}
          </Button>
        )}
      </div>
      {(isOnlyHere || mayOpenWifi) && (
        <p class="muted" aria-live="polite">
          {t(isOnlyHere ? "share.only_here" : "wifi.opened")} {wifiButton && t("wifi.help")}
        </p>
      )}
    </div>
  );
}

export function QrCode({ link }: { link: string }) {
  const { value: rows } = useLoaded(link, () => backend.drawQrCode({ body: { link } }));
  if (!rows) return null;
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  return (
    <svg
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
      role="img"
      aria-label={t("share.qr")}
    >
      <path d={runs.join("")} shape-rendering="crispEdges" />
    </svg>
  );
}
