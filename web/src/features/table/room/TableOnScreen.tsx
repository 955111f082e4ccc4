import { backend } from "../../../backend";
import { ScreenOffer } from "../../../shared/ui";
import { useRoom } from "./room";

/** Offers a player to show the table on a shared screen, unless it is a duplicate night's. */
export function TableOnScreen() {
  const room = useRoom();
  const { seat, club } = room.state.value ?? {};
  if (seat == null || club?.is_duplicate) return null;
  return (
    <ScreenOffer kind="table" id={room.id} askForCode={() => room.ask(backend.giveTableCode)} />
  );
}
