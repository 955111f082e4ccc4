import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { t } from "../../i18n";
import { PortraitChoice } from "../../look/Choices";
import { Face, pickedPortrait } from "../../look/portraits";
import { typedName } from "../../names";
import { settings } from "../../settings";
import { Icon } from "../Icon";

export const LONGEST_NAME = 40;

/** Remembered from one game to the next. Among bots it can be left out. */
export function NameField({ isNeeded }: { isNeeded: boolean }) {
  const id = useId();
  const { name } = settings.value;
  return (
    <div>
      <label class="label" for={id}>
        {t(isNeeded ? "friends.your_name" : "home.your_name")}
      </label>
      <WithPortrait place={0} name={typedName(name) || t("home.default_name")}>
        <input
          id={id}
          class="text-input"
          autocomplete="nickname"
          maxLength={LONGEST_NAME}
          required={isNeeded}
          placeholder={isNeeded ? undefined : t("home.default_name")}
          value={name}
          onInput={(event) => settings.patch({ name: event.currentTarget.value })}
        />
      </WithPortrait>
    </div>
  );
}

/** A name's input, beside a button that unfolds the portraits. `place` is among this device's people. */
export function WithPortrait(props: { place: number; name: string; children: ComponentChildren }) {
  const { place, name, children } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="with-portrait">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="unseen">{t("look.portrait_of", { name })}</span>
        <Face portrait={pickedPortrait(place)} name={name} />
        <Icon name="pen" />
      </button>
      {children}
      {isOpen && <PortraitChoice place={place} name={name} />}
    </div>
  );
}
