import { backend, type Message, type StartedTable } from "../../../backend";
import { t } from "../../../shared/i18n";
import { nameOf } from "../../scores/words";
import type { Passing } from "../passing/passing";
import { useRoom } from "../room/room";
import { shortMove } from "../words";
import { Tool } from "./Tool";

interface TakeBackProps {
  table: StartedTable;
  passing: Passing | null;
  onRefuse(reason: Message): void;
}

/** Its label names the move, since that is the last real choice and not always the last card. */
export function TakeBackButton({ table, passing, onRefuse }: TakeBackProps) {
  const room = useRoom();
  const passed = passing?.lastChoice.value;
  const { seq, move } = passing
    ? (passed ?? {})
    : { seq: table.last_choice, move: table.last_choice_move };
  const isPossible = typeof seq === "number" && !room.state.value?.take_back;
  const name = isPossible && move ? shortMove(move) : "";
  const action = passed
    ? t("passing.take_back", { name: nameOf(table, passed.seat) })
    : t("friends.take_back");
  const label = name ? `${action} (${name})` : action;
  const ask = () => room.ask(backend.askToTakeBack, { body: { seq: seq ?? 0 } });
  return (
    <Tool
      icon="undo"
      class="take-back"
      word={t("table.take_back")}
      label={label}
      disabled={!isPossible}
      onClick={() => ask().catch(onRefuse)}
    />
  );
}
