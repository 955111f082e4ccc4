import "./mat.css";
import type { LayoutRow } from "../../../backend";
import { Card, CardName } from "../../../shared/cards/Card";
import { rankOrder } from "../../../shared/cards/notation";
import { suitOrder } from "../../../shared/cards/order";
import { Suit } from "../../../shared/cards/Suit";
import { t } from "../../../shared/i18n";
import { useGlide } from "../playback/motion";
import { matShape } from "./geometry";
import { useSize } from "./useSize";

interface MatProps {
  rows: LayoutRow[];
  playable?: string[];
  picked?: string;
  pointed?: string[];
  onPlay?(card: string): void;
}

/** Draws the printed mat, as large as the nearest container allows, with the cards laid on it. */
export function Mat({ rows, playable = [], picked, pointed, onPlay }: MatProps) {
  const [room, size] = useSize<HTMLDivElement>();
  // A row that lacks a card still lines up with the others.
  const columns = [...rankOrder(rows)].filter((rank) =>
    rows.some(({ ranks }) => ranks.includes(rank)),
  );
  const shown = [...suitOrder()].flatMap((suit) => rows.filter((row) => row.suit === suit));
  const { cardWidth, step, gap, border, across } = matShape(columns.length, size);

  const place = ({ suit, ranks, laid, open }: LayoutRow, rank: string, column: number) => {
    if (!ranks.includes(rank)) return null;
    const card = rank + suit;
    const marks = {
      style: { "--column": column },
      "data-pointed": pointed?.includes(card) || null,
    };
    if (laid.includes(rank)) return <Laid key={card} card={card} {...marks} />;
    const side = Math.sign(column - columns.indexOf((laid || open).charAt(0)));
    const kind = `place ${["below", "first", "above"][side + 1]}`;
    if (!open.includes(rank)) {
      return (
        <span key={card} class={kind} {...marks}>
          <Suit suit={suit} />
        </span>
      );
    }
    return (
      <button
        key={card}
        type="button"
        class={`${kind} open-end${card === picked ? " picked" : ""}`}
        data-move={playable.includes(card) ? card : undefined}
        tabIndex={-1}
        disabled={!playable.includes(card)}
        onClick={() => onPlay?.(card)}
        {...marks}
      >
        <CardName card={card} />
      </button>
    );
  };

  return (
    <div ref={room} class="mat-room">
      <ul
        class={step < cardWidth ? "mat overlapping" : "mat"}
        style={{
          "--columns": columns.length,
          "--across": across,
          "--card-width": `${cardWidth}px`,
          "--step": `${step}px`,
          "--gap": `${gap}px`,
          "--border": `${border}px`,
        }}
        aria-label={t("table.mat")}
      >
        {shown.map((row) => (
          <li key={row.suit} class={`suit-${row.suit}`}>
            <span class="unseen">{rowInWords(row)}</span>
            <div aria-hidden="true">{columns.map((rank, column) => place(row, rank, column))}</div>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Laid({ card, ...rest }: { card: string }) {
  return (
    <span ref={useGlide(card)} class="played" data-card={card} {...rest}>
      <Card card={card} />
    </span>
  );
}

function rowInWords({ suit, laid, open }: LayoutRow): string {
  const params = { suit, low: laid.at(0), high: laid.at(-1), ranks: [...open] };
  if (!laid) return t("table.row_empty", params);
  if (laid.length === 1 && open) return t("table.row_one", params);
  return t(open ? "table.row" : "table.row_full", params);
}
