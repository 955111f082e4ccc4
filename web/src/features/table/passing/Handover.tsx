import "./handover.css";
import { t } from "../../../shared/i18n";
import { DeliberateButton } from "../../../shared/ui";

/** Takes the place of the hand until the next person has the device. */
export function Handover({ name, onShow }: { name: string; onShow(): void }) {
  return (
    <div class="handover">
      <div class="paper">
        <p role="alert">{t("passing.pass_to", { name })}</p>
        <DeliberateButton class="primary" data-action="continue" onClick={onShow}>
          {t("passing.show")}
        </DeliberateButton>
      </div>
    </div>
  );
}
