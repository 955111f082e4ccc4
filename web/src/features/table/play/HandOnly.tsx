// While a shared screen shows the table, a player's own device is just their hand.
import "./hand-only.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../../shared/i18n";
import { useTimeout, useWakeLock } from "../../../shared/ui";
import type { ShownTable } from "../playback/scene";
import { leaveSoundToScreen } from "../playback/sounds";
import { useRoom } from "../room/room";
import { isHandOnly } from "./large-hand";
import { Tool } from "./Tool";

/** A screen that reloads is back within this time, and the cards should not jump meanwhile. */
const RELOAD_MS = 3000;
const AWAKE_MINUTES = 10;

const WHOLE_TABLE = "barbu.whole_table";

/** The choice lasts as long as the tab, through reloads and rematches, where storage is allowed. */
function useWholeTable(): [boolean, (isWanted: boolean) => void] {
  const [isWanted, setWanted] = useState(() => inStorage((tab) => WHOLE_TABLE in tab) ?? false);
  const choose = (wants: boolean) => {
    setWanted(wants);
    inStorage((tab) => (wants ? tab.setItem(WHOLE_TABLE, "") : tab.removeItem(WHOLE_TABLE)));
  };
  return [isWanted, choose];
}

function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** Gives the button that switches between the hand alone and the whole table, if there is a screen. */
export function HandOnly({ table }: { table: ShownTable }) {
  const { screens = 0, is_heard_elsewhere } = useRoom().state.value ?? {};
  const [wantsWholeTable, chooseWholeTable] = useWholeTable();
  const [hadScreen, setHadScreen] = useState(false);
  useTimeout(screens ? 0 : RELOAD_MS, () => setHadScreen(screens > 0), [screens > 0]);
  const hasScreen = table.seat !== null && (screens > 0 || hadScreen);
  const isOn = hasScreen && !wantsWholeTable;
  const isQuiet = isOn && Boolean(is_heard_elsewhere);
  useEffect(() => (isQuiet ? leaveSoundToScreen() : undefined), [isQuiet]);
  useLayoutEffect(() => {
    isHandOnly.value = isOn;
    return () => {
      isHandOnly.value = false;
    };
  }, [isOn]);
  useWakeLock(table.seq, AWAKE_MINUTES);
  if (!hasScreen) return null;
  return (
    <Tool
      class="hand-only-button"
      icon={isOn ? "screen" : "phone"}
      word={t(isOn ? "screen.words.table" : "screen.words.hand")}
      label={t(isOn ? "screen.whole_table" : "screen.hand_only")}
      data-hand-only={isOn}
      onClick={() => chooseWholeTable(isOn)}
    />
  );
}
