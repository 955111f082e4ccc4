import { t } from "../i18n";
import { settings } from "../settings";

export const LONGEST_NAME = 40;

/** Remembered from one game to the next. Among bots it can be left out. */
export function NameField({ isNeeded }: { isNeeded: boolean }) {
  return (
    <label>
      <span class="label">{t(isNeeded ? "friends.your_name" : "home.your_name")}</span>
      <input
        class="text-input"
        autocomplete="nickname"
        maxLength={LONGEST_NAME}
        required={isNeeded}
        placeholder={isNeeded ? undefined : t("home.default_name")}
        value={settings.value.name}
        onInput={(event) => settings.patch({ name: event.currentTarget.value })}
      />
    </label>
  );
}
