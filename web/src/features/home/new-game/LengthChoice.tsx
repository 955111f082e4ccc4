import { t } from "../../../shared/i18n";
import { settings } from "../../../shared/settings";
import { Segments } from "../../../shared/ui";
import { type Choice, minutesOf, type Way } from "./choice";

/** Offers the short game, for rules that are long enough to have one. */
export function LengthChoice({ choice, way }: { choice: Choice; way: Way }) {
  if (!choice.lengths?.short || way === "pad") return null;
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
            <small class="block">{minutesOf(choice, way, isShort)}</small>
          </span>
        )}
        onChange={(isShort) => settings.patch({ isShort })}
      />
    </div>
  );
}
