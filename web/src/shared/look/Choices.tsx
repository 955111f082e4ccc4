// Picking a portrait, a felt and a card back.
import "./choices.css";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { form, t } from "../i18n";
import { BACKS, FELTS, settings } from "../settings";
import { Face, PORTRAITS, type Portrait, pickedPortrait, pickPortrait } from "./portraits";

interface SwatchesProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  name(option: T): string;
  picture(option: T): ComponentChildren;
  onChange(option: T): void;
}

function Swatches<T>({ label, options, value, name, picture, onChange }: SwatchesProps<T>) {
  const group = useId();
  return (
    <fieldset>
      <legend class="label">{label}</legend>
      <div class="swatches">
        {options.map((option) => (
          <label key={option} class={option === value ? "chosen" : undefined} title={name(option)}>
            <input
              type="radio"
              class="covering"
              name={group}
              aria-label={name(option)}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {picture(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface PortraitChoiceProps {
  place: number;
  name: string;
  onPick?(portrait: Portrait | null): void;
}

export function PortraitChoice({ place, name, onPick }: PortraitChoiceProps) {
  return (
    <Swatches
      label={place ? t("look.portrait_of", { name }) : t("look.portrait")}
      options={[null, ...PORTRAITS]}
      value={pickedPortrait(place)}
      name={(card) => (card ? form("card_name", card) : t("look.initial"))}
      picture={(card) => <Face portrait={card} name={name} />}
      onChange={(card) => {
        pickPortrait(place, card);
        onPick?.(card);
      }}
    />
  );
}

export function FeltAndBackChoice() {
  return (
    <div class="felt-and-back">
      <Swatches
        label={t("look.felt")}
        options={FELTS}
        value={settings.value.felt}
        name={(felt) => t(`look.felts.${felt}`)}
        picture={(felt) => <span class="felt-sample" data-felt={felt} />}
        onChange={(felt) => settings.patch({ felt })}
      />
      <Swatches
        label={t("look.back")}
        options={BACKS}
        value={settings.value.back}
        name={(back) => t(`look.backs.${back}`)}
        picture={(back) => <span class="back-sample" data-back={back} />}
        onChange={(back) => settings.patch({ back })}
      />
    </div>
  );
}
