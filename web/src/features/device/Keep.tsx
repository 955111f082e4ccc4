import { install, installation, obstacle, updateFault } from "../../backend";
import { describe, t } from "../../shared/i18n";
import { Button, Icon, Problem } from "../../shared/ui";
import { Progress } from "./Progress";

/** The build defines this. */
declare const DEVICE_MEGABYTES: number;

/** Offers to keep Barbu on this device, and then shows how the download goes. */
export function Keep() {
  const now = installation.value;
  const hindrance = obstacle();
  if (hindrance) return <p class="muted small">{describe(hindrance)}</p>;
  switch (now.state) {
    case "off":
      return (
        <Button icon="phone" class="keep" data-action="keep" onClick={install}>
          <span>
            {t("device.keep", { size: DEVICE_MEGABYTES })}{" "}
            <small class="block muted">{t("device.keep_help")}</small>
          </span>
        </Button>
      );
    case "failed":
      return <Problem reason={now.reason} retry={install} />;
    case "ready":
      return (
        <>
          <p class="row kept">
            <Icon name="tick" /> {t("device.kept")}
          </p>
          {updateFault.value && (
            <p class="muted small">
              {t("device.not_updated")} {describe(updateFault.value)}
            </p>
          )}
        </>
      );
    default:
      return <Progress label={t("device.keeping")} />;
  }
}
