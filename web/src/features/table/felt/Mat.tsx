import "./mat.css";
import type { LayoutRow } from "../../../backend";
import { Card, CardName } from "../../../shared/cards/Card";
import { rankOrder, SUITS_SHOWN } from "../../../shared/cards/notation";
import { t } from "../../../shared/i18n";
import { useGlide } from "../playback/motion";

interface MatProps {
  rows: LayoutRow[];
  playable?: string[];
  picked?: string;
  pointed?: string[];
  onPlay?(card: string): void;
}

export function Mat({ rows, playable = [], picked, pointed, onPlay }: MatProps) {
  // A row that lacks a card still lines up with the others.
  const columns = [...rankOrder(rows)].filter((rank) =>
    rows.some(({ ranks }) => ranks.includes(rank)),
  );
  const shown = [...rows].sort((a, b) => SUITS_SHOWN.indexOf(a.suit) - SUITS_SHOWN.indexOf(b.suit));

  const cell = ({ suit, ranks, laid, open }: LayoutRow, rank: string) => {
    const card = rank + suit;
    const isPointed = pointed?.includes(card) || undefined;
    if (laid.includes(rank)) {
      const isEnd = laid.startsWith(rank) || laid.endsWith(rank);
      return <Laid key={card} card={card} isEnd={isEnd} data-pointed={isPointed} />;
    }
    if (!open.includes(rank)) {
      return <span key={card} class={ranks.includes(rank) ? "gap" : ""} data-pointed={isPointed} />;
    }
    return (
      <button
        key={card}
        type="button"
        class={card === picked ? "open-end picked" : "open-end"}
        data-move={playable.includes(card) ? card : undefined}
        data-pointed={isPointed}
        tabIndex={-1}
        disabled={!playable.includes(card)}
        onClick={() => onPlay?.(card)}
      >
        <CardName card={card} />
      </button>
    );
  };

  return (
    <ul class="mat" style={{ "--columns": columns.length }} aria-label={t("table.mat")}>
      {shown.map((row) => (
        <li key={row.suit}>
          <span class="unseen">{rowInWords(row)}</span>
          <div aria-hidden="true">{columns.map((rank) => cell(row, rank))}</div>
        </li>
      ))}
    </ul>
  );
}

/** Shows the whole card where there is room for it, or else only its name. */
function Laid({ card, isEnd, ...rest }: { card: string; isEnd: boolean }) {
  return (
    <span ref={useGlide(card)} class={isEnd ? "played end" : "played"} data-card={card} {...rest}>
      <Card card={card} />
      <CardName card={card} />
    </span>
  );
}

function rowInWords({ suit, laid, open }: LayoutRow): string {
  const params = { suit, low: laid.at(0), high: laid.at(-1), ranks: [...open] };
  if (!laid) return t("table.row_empty", params);
  if (laid.length === 1 && open) return t("table.row_one", params);
  return t(open ? "table.row" : "table.row_full", params);
}
