import "./share.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { backend } from "../../../backend";
import { t } from "../../i18n";
import { hrefOf } from "../../router";
import { hasServer } from "../../site";
import { Button } from "../Button";
import { useLoaded } from "../hooks/useLoaded";

const QUIET_ZONE = 3;

export const useServerFacts = () =>
  useLoaded("server", async () => (hasServer ? backend.describeServer() : undefined)).value;

/** Makes a link to a screen, by the address at which other devices reach this server. */
export function useSharedLink(path: string) {
  const facts = useServerFacts();
  const isOwnComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const link = new URL(hrefOf(path), (isOwnComputer && facts?.address) || location.origin);
  if (facts?.entry) link.searchParams.set("entry", facts.entry);
  return {
    link: link.href,
    isKnown: !isOwnComputer || facts !== undefined,
    isOnlyHere: isOwnComputer && facts && !facts.address,
  };
}

interface ShareProps {
  path: string;
  label: string;
  withQrCode?: boolean;
  children?: ComponentChildren;
}

export function Share({ path, label, withQrCode = true, children }: ShareProps) {
  const { link, isKnown, isOnlyHere } = useSharedLink(path);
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
  return (
    <div class="share stack">
      {withQrCode && (
        <div class="share-ways">
          <div class="qr">{isKnown && <QrCode link={link} />}</div>
          <div>{children}</div>
        </div>
      )}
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
      {isOnlyHere && <p class="muted">{t("share.only_here")}</p>}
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
