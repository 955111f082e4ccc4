import { useId } from "preact/hooks";
import { t } from "../../shared/i18n";
import { distinctNames, typedName } from "../../shared/names";
import { settings } from "../../shared/settings";
import { LONGEST_NAME, TextInput } from "../../shared/ui";

const NAMES_REMEMBERED = 30;

const defaultName = (seat: number) => t("pad.player", { number: seat + 1 });

/** Gives the typed names, with a number for each blank one, and remembers them as suggestions. */
export function takeNames(count: number): string[] {
  const { padNames, knownNames } = settings.value;
  const typed = Array.from({ length: count }, (_, seat) => typedName(padNames[seat]));
  const known = distinctNames([...typed, ...knownNames]);
  settings.patch({ knownNames: known.slice(0, NAMES_REMEMBERED) });
  return typed.map((name, seat) => name || defaultName(seat));
}

export function PlayerNames({ count }: { count: number }) {
  const { padNames, knownNames } = settings.value;
  const list = useId();
  const type = (seat: number, name: string) => {
    const length = Math.max(count, padNames.length);
    const names = Array.from({ length }, (_, n) => (n === seat ? name : (padNames[n] ?? "")));
    settings.patch({ padNames: names });
  };
  return (
    <fieldset class="player-names">
      <legend class="label">{t("pad.names")}</legend>
      {Array.from({ length: count }, (_, seat) => (
        <TextInput
          key={seat}
          list={list}
          autocomplete="off"
          autocapitalize="words"
          maxLength={LONGEST_NAME}
          aria-label={defaultName(seat)}
          placeholder={defaultName(seat)}
          value={padNames[seat] ?? ""}
          onChange={(name) => type(seat, name)}
        />
      ))}
      <datalist id={list}>
        {knownNames.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </fieldset>
  );
}
