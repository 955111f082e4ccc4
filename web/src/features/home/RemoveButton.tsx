import { useState } from "preact/hooks";
import { t } from "../../shared/i18n";
import { Confirm, IconButton, offerUndo, sayNotRemoved } from "../../shared/ui";
import { type Listed, peopleOf, rulesName } from "./listed";
import { dotted } from "./new-game/choice";
import { givesUpSeat, removeGame } from "./removal";

export interface RemoveProps {
  game: Listed;
  /** It is called when the game has gone, and again if it is brought back. */
  onRemoval(id: string, isGone: boolean): void;
}

export function RemoveButton({ game, onRemoval }: RemoveProps) {
  const [state, setState] = useState<"idle" | "asking" | "removing">("idle");
  const remove = async () => {
    const restore = await removeGame(game);
    onRemoval(game.id, true);
    const text = givesUpSeat(game)
      ? t("home.left", { name: rulesName(game) })
      : t("home.removed", { name: dotted(rulesName(game), peopleOf(game)) });
    const undo = restore && (() => restore().then(() => onRemoval(game.id, false)));
    offerUndo(game.id, text, undo);
  };
  const press = async () => {
    if (state !== "idle") return;
    if (givesUpSeat(game)) return setState("asking");
    setState("removing");
    await remove().catch((error) => sayNotRemoved(game.id, error));
    setState("idle");
  };
  const others = game.people.filter((n) => n !== game.seat).map((n) => game.players[n]);
  const stage = game.is_waiting ? "waiting" : "playing";
  return (
    <>
      <IconButton icon="bin" label={t("home.forget")} onClick={press} />
      {state === "asking" && (
        <Confirm
          title={t("home.leave.title")}
          label={t("home.leave.confirm")}
          act={remove}
          onClose={() => setState("idle")}
        >
          <p>{t(`home.leave.${stage}`, { names: others })}</p>
          <p class="muted">
            {t(game.is_waiting ? "home.leave.undo_waiting" : "home.leave.undo_playing")}
          </p>
        </Confirm>
      )}
    </>
  );
}
