import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { form, t } from "../../i18n";
import { PORTRAITS, type Portrait, pickedPortrait, pickPortrait } from "../../look/portraits";
import { ownName, settings } from "../../settings";
import { Avatar } from "../Avatar";
import { Icon } from "../Icon";
import { Segments } from "./controls";
import { TextInput } from "./inputs";

export const LONGEST_NAME = 40;

/** Asks for the reader's name, and remembers it. Among bots it can be left out. */
export function NameField({ isNeeded }: { isNeeded: boolean }) {
  const id = useId();
  return (
    <div>
      <label class="label" for={id}>
        {t(isNeeded ? "friends.your_name" : "home.your_name")}
      </label>
      <WithPortrait place={0} name={ownName()}>
        <TextInput
          id={id}
          autocomplete="nickname"
          maxLength={LONGEST_NAME}
          required={isNeeded}
          placeholder={isNeeded ? undefined : t("home.default_name")}
          value={settings.value.name}
          onChange={(name) => settings.patch({ name })}
        />
      </WithPortrait>
    </div>
  );
}

/** Puts a button that unfolds the portraits beside the input for a person's name. */
export function WithPortrait(props: { place: number; name: string; children: ComponentChildren }) {
  const { place, name, children } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="with-portrait">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="unseen">{t("look.portrait_of", { name })}</span>
        <Avatar player={{ name, portrait: pickedPortrait(place) }} />
        <Icon name="pen" />
      </button>
      {children}
      {isOpen && <PortraitChoice place={place} name={name} />}
    </div>
  );
}

export function PortraitChoice(props: {
  place: number;
  name: string;
  onPick?(portrait: Portrait | null): void;
}) {
  const { place, name, onPick } = props;
  return (
    <Segments
      label={place ? t("look.portrait_of", { name }) : t("look.portrait")}
      options={[null, ...PORTRAITS]}
      value={pickedPortrait(place)}
      name={(card) => (card ? form("card_name", card) : t("look.initial"))}
      picture={(portrait) => <Avatar player={{ name, portrait }} />}
      onChange={(card) => {
        pickPortrait(place, card);
        onPick?.(card);
      }}
    />
  );
}
