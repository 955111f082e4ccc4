// While a shared screen shows the table, a player's own device is just their hand.
import "./hand-only.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../../shared/i18n";
import { IconButton, useTimeout, useWakeLock } from "../../../shared/ui";
import type { ShownTable } from "../playback/director";
import { leaveSoundToScreen } from "../playback/sounds";
import { useRoom } from "../room/room";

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
  const isHandOnly = hasScreen && !wantsWholeTable;
  const isQuiet = isHandOnly && Boolean(is_heard_elsewhere);
  useEffect(() => (isQuiet ? leaveSoundToScreen() : undefined), [isQuiet]);
  useWakeLock(table.seq, AWAKE_MINUTES);
  if (!hasScreen) return null;
  return (
    <IconButton
      icon={isHandOnly ? "screen" : "phone"}
      label={t(isHandOnly ? "screen.whole_table" : "screen.hand_only")}
      data-hand-only={isHandOnly}
      onClick={() => chooseWholeTable(isHandOnly)}
    />
  );
}
