import { signed, t } from "../i18n";
import { King } from "./King";

const LINES = [
  "king.taken.here",
  "king.taken.kind",
  "king.taken.catch",
  "king.taken.missed",
] as const;

interface KingProps {
  /** Who took him, in words. */
  text: string;
  points: number;
  /** The deal's number, so that he does not always say the same. */
  deal: number;
  onClose(): void;
}

export function KingTaken({ text, points, deal, onClose }: KingProps) {
  return (
    <button type="button" class="king" tabIndex={-1} onClick={onClose}>
      <span class="speech">{t(LINES[deal % LINES.length] ?? LINES[0])}</span>
      <King mood={deal % 2 ? "laughing" : "winking"} />
      <span>
        {text} <span class="number">{signed(points)}</span>
      </span>
    </button>
  );
}
