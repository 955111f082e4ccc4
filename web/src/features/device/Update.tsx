// Says that the server has another version of Barbu, and reloads the page when that costs nothing.
import { useEffect } from "preact/hooks";
import { awaitedCalls, isOnDevice, reloadForUpdate, update } from "../../backend";
import { t } from "../../shared/i18n";
import { path } from "../../shared/router";
import { hasUnsavedChanges } from "../../shared/store";
import { Button } from "../../shared/ui";

const LOOK_MS = 500;
/** The page is not reloaded until this long after the last touch or key. */
const STILL_MS = 2000;

let touchedAt = Number.NEGATIVE_INFINITY;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (touchedAt = performance.now()), true);
}

const typedIn = new WeakSet<EventTarget>();
addEventListener("input", ({ target }) => target && typedIn.add(target), true);

const hasTypedText = () =>
  [...document.querySelectorAll<HTMLInputElement>("input, textarea")].some(
    (field) => typedIn.has(field) && field.value && !["radio", "checkbox"].includes(field.type),
  );

/** A game on the device needs no server, so it is not disturbed. */
const showsGameOnDevice = () => isOnDevice(path.value.split("/")[2] ?? "");

/** Whether all that is on the screen would be there again after a reload. */
const isGoodMoment = () =>
  performance.now() - touchedAt > STILL_MS &&
  !document.querySelector("dialog[open], .undo") &&
  !hasTypedText() &&
  !hasUnsavedChanges() &&
  awaitedCalls.value === 0 &&
  !showsGameOnDevice();

export function UpdateNotice() {
  const isReady = update.value?.isReady;
  useEffect(() => {
    if (!isReady) return;
    const timer = setInterval(() => reloadForUpdate(isGoodMoment), LOOK_MS);
    return () => clearInterval(timer);
  }, [isReady]);
  if (!update.value || showsGameOnDevice()) return null;
  return (
    <p class="offline paper" data-update={isReady ? "ready" : "waiting"}>
      {t(isReady ? "app.updated" : "app.updating")}
      {isReady && <Button onClick={() => location.reload()}>{t("app.reload")}</Button>}
    </p>
  );
}
