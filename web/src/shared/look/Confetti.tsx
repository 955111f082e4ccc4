import "./confetti.css";
import { Suit } from "../cards/Suit";

const PIECES = 28;

export function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, n) => (
        <span key={n} style={{ "--x": ((n * 11) % PIECES) / PIECES, "--late": (n * 5) % 13 }}>
          <Suit suit={"HSDC".charAt(n % 4)} />
        </span>
      ))}
    </div>
  );
}
