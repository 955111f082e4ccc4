import { t } from "../../../shared/i18n";
import { type Mode, settings } from "../../../shared/settings";
import { Segments } from "../../../shared/ui";
import { type Choice, minutesOf } from "./choice";

/** Offers the short game, for rules that are long enough to have one. */
export function LengthChoice({ choice, mode }: { choice: Choice; mode: Mode }) {
  if (!choice.lengths?.short || mode === "pad") return null;
  return (
    <div class="lengths">
      <Segments
        label={t("home.duration")}
        isLabelUnseen
        options={[true, false]}
        value={choice.isShort}
        name={(isShort) => (
          <span>
            {t(isShort ? "home.lengths.short" : "home.lengths.full")}{" "}
            <small class="block">{minutesOf(choice, mode, isShort)}</small>
          </span>
        )}
        onChange={(isShort) => settings.patch({ isShort })}
      />
    </div>
  );
}
