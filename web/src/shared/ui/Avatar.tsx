import "./avatar.css";
import { courtImage } from "../cards/Card";
import { FACE_CENTRES, type Portrait } from "../look/portraits";

const RADIUS = 33;

export function Avatar({ player }: { player?: { name: string; portrait?: Portrait | null } }) {
  const { name = "", portrait } = player ?? {};
  const [x, y] = portrait ? FACE_CENTRES[portrait] : [0, 0];
  return (
    <span class="avatar" aria-hidden="true">
      {portrait ? (
        <svg viewBox={`${x - RADIUS} ${y - RADIUS} ${2 * RADIUS} ${2 * RADIUS}`} aria-hidden="true">
          <image href={courtImage(portrait)} width="169" height="245" />
        </svg>
      ) : (
        [...name][0]?.toUpperCase()
      )}
    </span>
  );
}
