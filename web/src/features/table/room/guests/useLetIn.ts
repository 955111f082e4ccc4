import { useEffect } from "preact/hooks";
import { backend } from "../../../../backend";
import { useLoaded } from "../../../../shared/ui";
import type { Room } from "../room";

/**
 * Tells when a watcher has been given a seat. A guest's own socket says so. But a club's organiser
 * can seat a member who watches without a token, so those ask whenever the table's people change.
 */
export function useLetIn(room: Room, isWatcher: boolean, onLetIn: () => void): void {
  const { club, players = [], seat } = room.state.value ?? {};
  const isUnknown = isWatcher && club && !room.token;
  const found = useLoaded(
    room.id,
    async () => (isUnknown ? (await backend.findOwnSeats({ table_id: room.id })).seats : []),
    isUnknown ? `${room.connection.value.isUp} ${players.map(({ who }) => who)}` : "",
  );
  const isLetIn = isWatcher && (seat != null || Boolean(found.value?.length));
  useEffect(() => void (isLetIn && onLetIn()), [isLetIn]);
}
