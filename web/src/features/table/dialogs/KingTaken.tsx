import "./king-taken.css";
import type { StartedTable } from "../../../backend";
import { signed, t } from "../../../shared/i18n";
import { King } from "../../../shared/look/King";
import { about } from "../words";

const LINES = ["here", "kind", "catch", "missed"] as const;

interface KingProps {
  table: StartedTable;
  winner: number;
  points: number;
  onClose(): void;
}

/** The King fills the screen when somebody takes him. His line changes from deal to deal. */
export function KingTaken({ table, winner, points, onClose }: KingProps) {
  const { index } = table.deal;
  return (
    <button type="button" class="king" tabIndex={-1} onClick={onClose}>
      <span class="speech">{t(`king.taken.${LINES[index % LINES.length] ?? "here"}`)}</span>
      <King mood={index % 2 ? "laughing" : "winking"} />
      <span>
        {about(table, winner, "said.king")} <span class="number">{signed(points)}</span>
      </span>
    </button>
  );
}
