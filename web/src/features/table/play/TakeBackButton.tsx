import { backend, type Message, type StartedTable } from "../../../backend";
import { t } from "../../../shared/i18n";
import { Icon } from "../../../shared/ui";
import { nameOf } from "../../scores/words";
import type { Passing } from "../passing/passing";
import { useRoom } from "../room/room";
import { shortMove } from "../words";

interface TakeBackProps {
  table: StartedTable;
  passing: Passing | null;
  onRefuse(reason: Message): void;
}

/** The button names the move, since that is the last real choice and not always the last card. */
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
    <button
      type="button"
      class="icon-button take-back"
      title={label}
      disabled={!isPossible}
      onClick={() => ask().catch(onRefuse)}
    >
      <span class="unseen">{label}</span>
      <Icon name="undo" />
      {name && (
        <small aria-hidden="true" class={name.length > 3 ? "word" : undefined}>
          {name}
        </small>
      )}
    </button>
  );
}
