import { signed } from "../../shared/i18n";
import { Avatar } from "../../shared/ui";
import type { ShownTable } from "../table/playback/scene";

/** Shows the scores of a deal that the King has played for the learner. */
export function Scores({ table }: { table: ShownTable }) {
  return (
    <ul class="lesson-scores paper">
      {table.players.map((player, seat) => (
        <li key={seat} class={seat === table.seat ? "ours" : ""}>
          <Avatar player={player} />
          <span class="ellipsis">{player.name}</span>
          <strong class="number">{signed(table.deal.points[seat] ?? 0)}</strong>
        </li>
      ))}
    </ul>
  );
}
