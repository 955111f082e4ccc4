// Advice on keeping games safe. On iOS, a Home Screen app has storage of its own and starts empty.
import { t } from "../../shared/i18n";
import { hasServer, isInstalled, isIos } from "../../shared/site";

// At a server, linking comes before importing, which would otherwise make copies of its games.
const STEPS = hasServer
  ? (["add", "link", "rest"] as const)
  : (["export", "add", "import"] as const);

const labels = () => ({
  export: t("device.export"),
  import: t("device.import"),
  tag: t("device.tag"),
  player: t("player.title"),
  link: t("switching.title"),
});

/** Warns that the browser may erase the games, and on iOS says how to move them to the app. */
export function ErasureAdvice() {
  if (!isIos() || isInstalled()) return <p class="muted small">{t("device.erasable")}</p>;
  return (
    <div class="muted small">
      <p>{t("device.moving.why")}</p>
      <ol class="moving-steps">
        {STEPS.map((step) => (
          <li key={step}>{t(`device.moving.${step}`, labels())}</li>
        ))}
      </ol>
    </div>
  );
}

/** Tells somebody with no games in the iOS app that they may have left them in the browser. */
export function EmptyAppNote() {
  if (!isIos() || !isInstalled()) return null;
  const note = hasServer ? "device.moving.unlinked" : "device.moving.empty";
  return <p class="muted small">{t(note, labels())}</p>;
}
