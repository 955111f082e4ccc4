import "./avatar.css";
import type { Player } from "../backend";
import { courtImage } from "../cards/Card";

/** The court card that bears each bot's name, and the middle of its face. */
const FACES: Record<string, [card: string, x: number, y: number]> = {
  Judith: ["QH", 60, 40],
  Hector: ["JD", 86, 34],
  Rachel: ["QD", 80, 37],
  César: ["KD", 92, 36],
  Argine: ["QC", 86, 42],
  Lancelot: ["JC", 85, 36],
};
const RADIUS = 33;

export function Avatar({ player }: { player: Player }) {
  const face = player.bot ? FACES[player.name] : undefined;
  if (!face) {
    return (
      <span class="avatar" aria-hidden="true">
        {[...player.name][0]?.toUpperCase()}
      </span>
    );
  }
  const [card, x, y] = face;
  return (
    <span class="avatar" aria-hidden="true">
      <svg viewBox={`${x - RADIUS} ${y - RADIUS} ${2 * RADIUS} ${2 * RADIUS}`} aria-hidden="true">
        <image href={courtImage(card)} width="169" height="245" />
      </svg>
    </span>
  );
}
