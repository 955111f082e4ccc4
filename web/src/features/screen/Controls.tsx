import { useState } from "preact/hooks";
import { t } from "../../shared/i18n";
import { settings } from "../../shared/settings";
import {
  IconButton,
  Link,
  SCREEN_PATH,
  SettingsButton,
  useListener,
  useTimeout,
} from "../../shared/ui";
import { isSoundAllowed } from "../table/playback/sounds";

const SHOWN_MS = 4000;

/** The few buttons of a screen, which show for a moment after a touch, a key or a mouse's move. */
export function Controls({ hasSound, isShowing }: { hasSound: boolean; isShowing: boolean }) {
  const [touchedAt, setTouchedAt] = useState<number | null>(null);
  const wake = ({ timeStamp }: Event) => setTouchedAt(timeStamp);
  useListener("click", wake);
  useListener("keydown", wake);
  useListener("pointermove", (event) => event.pointerType === "mouse" && wake(event));
  useTimeout(touchedAt && SHOWN_MS, () => setTouchedAt(null), [touchedAt]);
  const fill = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <>
      <nav class="tv-controls" data-shown={touchedAt !== null || !isShowing}>
        <Link
          to={isShowing ? SCREEN_PATH : "/"}
          icon={isShowing ? "close" : "home"}
          class="icon-button"
          label={t(isShowing ? "screen.other_code" : "app.home")}
        />
        {document.fullscreenEnabled && (
          <IconButton
            icon="screen"
            label={t("screen.fill")}
            onClick={() => fill().catch(() => {})}
          />
        )}
        <SettingsButton />
      </nav>
      {hasSound && settings.value.sound && !isSoundAllowed.value && (
        <p class="tv-hint paper">{t("screen.for_sound")}</p>
      )}
    </>
  );
}
