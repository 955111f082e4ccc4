import type { RoomState } from "../../../../backend";
import type { Scene } from "../../playback/scene";

/**
 * Gives the scene with the names that its seats have now, as after a player has been deleted or
 * sent away. A latecomer is left out, since they appear with the deal at which they sit down.
 */
export function renamed(scene: Scene, roomState: RoomState | null): Scene {
  const players = scene.table.players.map((shown, seat) => {
    const now = roomState?.players[seat];
    const isSame = !now || shown.bot || (now.name === shown.name && !now.bot);
    return isSame ? shown : now;
  });
  const isSame = players.every((each, seat) => each === scene.table.players[seat]);
  return isSame ? scene : { ...scene, table: { ...scene.table, players } };
}
