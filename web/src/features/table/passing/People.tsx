import type { NewTable } from "../../../backend";
import { t } from "../../../shared/i18n";
import { typedName } from "../../../shared/names";
import { ownName, settings } from "../../../shared/settings";
import { LONGEST_NAME, Segments, TextInput, WithPortrait } from "../../../shared/ui";

const defaultName = (place: number) => t("pad.player", { number: place + 1 });

function typedNames(count: number): string[] {
  const { name, companions } = settings.value;
  return Array.from({ length: count }, (_, place) => [name, ...companions][place] ?? "");
}

/** Says how many pass the phone round. */
export const peopleAmong = (players: number): number =>
  Math.min(Math.max(settings.value.people, 2), players);

export function namesOfPeople(count: number): Pick<NewTable, "name" | "companions"> {
  if (count === 1) return { name: ownName() };
  const [name, ...companions] = typedNames(count).map(
    (typed, n) => typedName(typed) || defaultName(n),
  );
  return { name, companions };
}

export function People({ players }: { players: number }) {
  const count = peopleAmong(players);
  const type = (place: number, typed: string) => {
    const all = typedNames(Math.max(count, settings.value.companions.length + 1));
    const [name, ...companions] = all.map((old, n) => (n === place ? typed : old));
    settings.patch({ name, companions });
  };
  return (
    <>
      <Segments
        label={t("passing.people")}
        options={Array.from({ length: players - 1 }, (_, n) => n + 2)}
        value={count}
        name={(people) => (
          <>
            <span aria-hidden="true">{people}</span>
            <span class="unseen">{t("passing.count", { count: people })}</span>
          </>
        )}
        onChange={(people) => settings.patch({ people })}
      />
      <fieldset class="player-names">
        <legend class="label">{t("passing.names")}</legend>
        {typedNames(count).map((name, place) => (
          <WithPortrait key={place} place={place} name={typedName(name) || defaultName(place)}>
            <TextInput
              autocomplete="off"
              autocapitalize="words"
              maxLength={LONGEST_NAME}
              aria-label={defaultName(place)}
              placeholder={defaultName(place)}
              value={name}
              onChange={(typed) => type(place, typed)}
            />
          </WithPortrait>
        ))}
      </fieldset>
    </>
  );
}
