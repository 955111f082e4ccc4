// Calls a player back to a table where others are waiting for them.
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { chime } from "../table/sounds";

/** `turn` changes with each new turn of the reader's, and is null in between. */
export function useNudge(turn: number | null): void {
  useEffect(() => {
    if (turn === null) return;
    const usual = document.title;
    const nudging = `● ${t("friends.your_turn")} · ${usual}`;
    document.title = nudging;
    if (document.hidden) chime(); // on screen, it comes once the cards have been shown
    return () => {
      if (document.title === nudging) document.title = usual;
    };
  }, [turn]);
}
