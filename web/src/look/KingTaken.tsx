import "./king.css";
import { Card } from "../cards/Card";
import { KING_OF_HEARTS } from "../cards/notation";
import { signed } from "../i18n";

interface KingProps {
  /** Who took him, in words. */
  text: string;
  points: number;
  /** The deal's number, so that he does not always say the same. */
  deal: number;
  onClose(): void;
}

export function KingTaken({ text, points, onClose }: KingProps) {
  return (
    <button type="button" class="king" tabIndex={-1} onClick={onClose}>
      <Card card={KING_OF_HEARTS} />
      {text}
      <span class="number">{signed(points)}</span>
    </button>
  );
}
