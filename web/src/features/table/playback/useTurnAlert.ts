// Calls a player back to a table where others are waiting for them.
import { useEffect } from "preact/hooks";
import { t } from "../../../shared/i18n";
import { chime } from "./sounds";

/** `turn` changes with each new turn of the reader's, and is null in between. */
export function useTurnAlert(turn: number | null): void {
  useEffect(() => {
    if (turn === null) return;
    const usual = document.title;
    const alerting = `● ${t("friends.your_turn")} · ${usual}`;
    document.title = alerting;
    if (document.hidden) chime(); // otherwise it chimes once the cards have been shown
    return () => {
      if (document.title === alerting) document.title = usual;
    };
  }, [turn]);
}
