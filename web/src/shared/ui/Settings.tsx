import "./settings.css";
import { useState } from "preact/hooks";
import { suitOrder } from "../cards/order";
import { Suit } from "../cards/Suit";
import { form, LANGUAGE_NAMES, type Language, language, loadLanguage, t } from "../i18n";
import { BACKS, FELTS, PACES, type Speed, SUIT_ORDERS, settings } from "../settings";
import { Dialog } from "./Dialog";
import { Problem, Segments, Switch } from "./fields/controls";
import { useAction } from "./hooks/useAction";
import { IconButton } from "./Icon";
import { TurnNotices } from "./TurnNotices";

const SWITCHES = [
  ["sound", "settings.sound"],
  ["reactions", "settings.reactions"],
  ["fourColours", "settings.four_colours"],
  ["playsForcedCards", "settings.forced_cards"],
  ["confirmsCards", "settings.confirm"],
] as const;

export function LanguageChoice() {
  const { run, problem, isBusy } = useAction();
  const [tapped, setTapped] = useState(language());
  const switchTo = (chosen: Language) => {
    setTapped(chosen);
    return run(() => loadLanguage(chosen).then(() => settings.patch({ language: chosen })));
  };
  return (
    <>
      <Segments
        label={t("settings.language")}
        options={Object.keys(LANGUAGE_NAMES) as Language[]}
        value={isBusy ? tapped : language()}
        name={(code) => <span lang={code}>{LANGUAGE_NAMES[code]}</span>}
        onChange={switchTo}
      />
      <Problem reason={problem} />
    </>
  );
}

export function SettingsForm() {
  return (
    <div class="settings">
      <div>
        <LanguageChoice />
      </div>
      <Segments
        label={t("settings.speed")}
        options={Object.keys(PACES) as Speed[]}
        value={settings.value.speed}
        name={(option) => t(`settings.speeds.${option}`)}
        onChange={(option) => settings.patch({ speed: option })}
      />
      <Segments
        label={t("settings.suit_order")}
        options={SUIT_ORDERS}
        value={suitOrder()}
        name={(order) => [...order].map((suit) => form("suit", suit)).join(", ")}
        picture={(order) => (
          <span class="suits-sample">
            {[...order].map((suit) => (
              <Suit key={suit} suit={suit} />
            ))}
          </span>
        )}
        onChange={(order) => settings.patch({ suitOrder: order })}
      />
      <Segments
        label={t("settings.rank_order")}
        options={[false, true]}
        value={settings.value.ranksFall}
        name={(ranksFall) => t(ranksFall ? "settings.falling" : "settings.rising")}
        onChange={(ranksFall) => settings.patch({ ranksFall })}
      />
      <Segments
        label={t("look.felt")}
        options={FELTS}
        value={settings.value.felt}
        name={(felt) => t(`look.felts.${felt}`)}
        picture={(felt) => <span class="felt-sample" data-felt={felt} />}
        onChange={(felt) => settings.patch({ felt })}
      />
      <Segments
        label={t("look.back")}
        options={BACKS}
        value={settings.value.back}
        name={(back) => t(`look.backs.${back}`)}
        picture={(back) => <span class="back-sample" data-back={back} />}
        onChange={(back) => settings.patch({ back })}
      />
      <div class="switches">
        {SWITCHES.map(([key, label]) => (
          <Switch
            key={key}
            label={t(label)}
            value={settings.value[key]}
            onChange={(isOn) => settings.patch({ [key]: isOn })}
          />
        ))}
      </div>
    </div>
  );
}

export function SettingsButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="settings" label={t("settings.title")} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={t("settings.title")} onClose={() => setOpen(false)}>
          <SettingsForm />
          <TurnNotices />
        </Dialog>
      )}
    </>
  );
}
