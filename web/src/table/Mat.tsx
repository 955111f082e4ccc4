import type { LayoutRow } from "../backend";
import { rankOrder, SUITS_SHOWN } from "../cards/notation";
import { Suit } from "../cards/Suit";
import { form, t } from "../i18n";
import { Played } from "./Trick";

interface MatProps {
  rows: LayoutRow[];
  playable: string[];
  onPlay(card: string): void;
}

export function Mat({ rows, playable, onPlay }: MatProps) {
  // A row that lacks a card still lines up with the others.
  const columns = [...rankOrder(rows)].filter((rank) =>
    rows.some(({ ranks }) => ranks.includes(rank)),
  );
  const shown = [...rows].sort((a, b) => SUITS_SHOWN.indexOf(a.suit) - SUITS_SHOWN.indexOf(b.suit));

  const cell = ({ suit, ranks, laid, open }: LayoutRow, rank: string) => {
    const card = rank + suit;
    if (laid.includes(rank)) return <Played key={card} card={card} />;
    if (!open.includes(rank)) return <span key={card} class={ranks.includes(rank) ? "slot" : ""} />;
    return (
      <button
        key={card}
        type="button"
        class="slot open-end"
        data-move={playable.includes(card) ? card : undefined}
        tabIndex={-1}
        disabled={!playable.includes(card)}
        onClick={() => onPlay(card)}
      >
        {form("letter", rank)}
        <Suit suit={suit} />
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

function rowInWords({ suit, laid, open }: LayoutRow): string {
  const params = { suit, low: laid.at(0), high: laid.at(-1), ranks: [...open] };
  if (!laid) return t("table.row_empty", params);
  if (laid.length === 1 && open) return t("table.row_one", params);
  return t(open ? "table.row" : "table.row_full", params);
}
