// The Barbu is the pack's king of hearts, with expressions drawn over his face.
import "./king.css";
import { courtImage } from "../cards/Card";
import { KING_OF_HEARTS } from "../cards/notation";

export type Mood = "winking" | "laughing" | "surprised";

const EYES = [83.6, 97.4];

export function King({ mood }: { mood: Mood }) {
  const shut = { winking: EYES.slice(0, 1), laughing: EYES, surprised: [] }[mood];
  return (
    <svg class={`barbu ${mood}`} viewBox="50 -2 78 78" aria-hidden="true">
      <g class="bust">
        <image href={courtImage(KING_OF_HEARTS)} width="169" height="245" />
        <ellipse class="cheek" cx="82" cy="38.6" rx="3.6" ry="2.3" />
        <ellipse class="cheek" cx="97.4" cy="38.2" rx="2.4" ry="2" />
        <g class="lids">
          {shut.map((x, n) => (
            <g key={x} transform={`translate(${x} 32.3) scale(${n ? 0.72 : 1} 1)`}>
              <ellipse rx="5.1" ry="3.4" />
              <path d="M-3.8 1.2Q0-3 3.8 1" />
            </g>
          ))}
        </g>
        {mood === "laughing" && (
          <path class="mouth" d="M85 46.2Q90 45 95 46Q94 52.5 90 52.5T85 46.2" />
        )}
        {mood === "surprised" && <ellipse class="mouth" cx="90" cy="48" rx="2.3" ry="3" />}
      </g>
    </svg>
  );
}

export function KingSays({ mood, line }: { mood: Mood; line: string }) {
  return (
    <div class="king-says">
      <King mood={mood} />
      <p class="speech">{line}</p>
    </div>
  );
}
