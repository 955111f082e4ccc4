import { useState } from "preact/hooks";
import { type Message, reasonOf } from "../../backend";
import { LANGUAGE_NAMES, type Language, language, loadLanguage, t } from "../i18n";
import { FeltAndBackChoice } from "../look/Choices";
import { PACES, type Speed, settings } from "../settings";
import { Dialog } from "./Dialog";
import { Problem, Segments, Switch } from "./fields/controls";
import { IconButton } from "./Icon";
import { TurnNotices } from "./TurnNotices";

export function LanguageChoice() {
  const [problem, setProblem] = useState<Message | null>(null);
  const switchTo = (chosen: Language) =>
    loadLanguage(chosen).then(
      () => settings.patch({ language: chosen }),
      (error) => setProblem(reasonOf(error)),
    );
  return (
    <>
      <Segments
        label={t("settings.language")}
        options={Object.keys(LANGUAGE_NAMES) as Language[]}
        value={language()}
        name={(code) => <span lang={code}>{LANGUAGE_NAMES[code]}</span>}
        onChange={switchTo}
      />
      <Problem reason={problem} />
    </>
  );
}

export function SettingsForm() {
  const { speed, sound, fourColours, confirmsCards, playsForcedCards } = settings.value;
  return (
    <>
      <LanguageChoice />
      <FeltAndBackChoice />
      <Segments
        label={t("settings.speed")}
        options={Object.keys(PACES) as Speed[]}
        value={speed}
        name={(option) => t(`settings.speeds.${option}`)}
        onChange={(option) => settings.patch({ speed: option })}
      />
      <div>
        <Switch
          label={t("settings.sound")}
          value={sound}
          onChange={(on) => settings.patch({ sound: on })}
        />
        <Switch
          label={t("settings.four_colours")}
          value={fourColours}
          onChange={(on) => settings.patch({ fourColours: on })}
        />
        <Switch
          label={t("settings.forced_cards")}
          value={playsForcedCards}
          onChange={(on) => settings.patch({ playsForcedCards: on })}
        />
        <Switch
          label={t("settings.confirm")}
          value={confirmsCards}
          onChange={(on) => settings.patch({ confirmsCards: on })}
        />
      </div>
    </>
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
