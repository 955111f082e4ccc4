import "./handover.css";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { DeliberateButton } from "../ui";
import { offerFocus } from "./input";

/** In place of the hand, until the next person has the device. */
export function Handover({ name, onShow }: { name: string; onShow(): void }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => offerFocus(box.current?.querySelector("button")), []);
  return (
    <div ref={box} class="handover">
      <div class="paper">
        <p role="alert">{t("passing.pass_to", { name })}</p>
        <DeliberateButton class="primary" data-action="continue" onClick={onShow}>
          {t("passing.show")}
        </DeliberateButton>
      </div>
    </div>
  );
}
