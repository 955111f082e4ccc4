// The table at one position, where the next move is tapped in. Only possible moves are on offer.
import { useState } from "preact/hooks";
import type { AnalysedPosition, Analysis, AnalysisSetup, Message } from "../../backend";
import { doubledSeats, isCard, parseMove, rankOrder } from "../../shared/cards/notation";
import { sortForDisplay } from "../../shared/cards/order";
import { type Code, capitalised, describe, t } from "../../shared/i18n";
import { Button } from "../../shared/ui";
import { Badge } from "../coach/Options";
import { moveName, type Naming } from "../coach/words";
import { HeldCard } from "../drills/HeldCard";
import { contractOf } from "../rules/words";
import { Mat } from "../table/felt/Mat";
import { Deck } from "./Deck";
import { Seats } from "./Seats";

export type Known = AnalysedPosition & { seat: number };

interface EntryProps {
  known: Known;
  setup: AnalysisSetup;
  naming: Naming;
  advice?: Analysis;
  /** The move that comes next in the line. */
  next?: string;
  onMove(move: string): void;
}

export function Entry({ known, setup, naming, advice, next, onMove }: EntryProps) {
  const { deal, turn, seat, possible_moves: moves } = known;
  const [refusal, setRefusal] = useState<Message>();
  const hand = known.hands[seat] ?? [];
  const marks = (move: string) => ({
    "data-move": moves.includes(move) ? move : undefined,
    "aria-disabled": !moves.includes(move),
    "aria-current": move === next || undefined,
    onClick: () => (moves.includes(move) ? onMove(move) : setRefusal(known.refusals[move])),
  });
  const isOwnCard = turn === seat && Boolean(deal.tricks || deal.layout);
  const calls = deal.phase === "doubling" ? [] : moves.filter((move) => !isCard(move));
  return (
    <div class="in-play">
      {deal.contract && <Seats known={known} naming={naming} pointed={advice?.cards} />}
      {deal.layout && (
        <div class="centre" style={{ "--columns": deal.layout.rows[0]?.ranks.length }}>
          <Mat rows={deal.layout.rows} playable={moves} pointed={advice?.cards} onPlay={onMove} />
        </div>
      )}
      <div class="own-cards" data-hand style={{ "--cards": setup.hand_size }}>
        {sortForDisplay(hand, rankOrder(deal.layout?.rows)).map((card) => (
          <HeldCard
            key={card}
            card={card}
            advice={advice}
            class={isOwnCard ? (moves.includes(card) ? "playable" : "barred") : undefined}
            data-card={card}
            {...marks(card)}
          />
        ))}
      </div>
      <p class="asked" role="status">
        {refusal ? capitalised(describe(refusal)) : question(known, setup, naming)}
      </p>
      {deal.tricks && turn !== null && turn !== seat && <Deck deck={setup.deck} marks={marks} />}
      {deal.phase === "doubling" && <Doubling {...{ moves, naming, onMove }} chosen={next} />}
      {calls.length > 0 && (
        <div class="buttons calls">
          {calls.map((move) => (
            <Button key={move} {...marks(move)}>
              {callName(move, naming)}
              <Badge marks={advice} move={move} />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function question({ deal, turn, seat }: Known, setup: AnalysisSetup, naming: Naming): string {
  if (turn === null) return t("analysis.over");
  if (deal.phase === "contract" && !setup.is_chosen) return t("analysis.which_contract");
  if (turn === seat) return t("analysis.own_turn");
  const code: Code = deal.tricks || deal.layout ? "analysis.which_card" : "analysis.which_call";
  return t(code, { name: naming.players[turn]?.name });
}

/** Names a move as a button or a list has it, which is shorter than in a sentence. */
export function callName(move: string, naming: Naming): string {
  const { kind, value } = parseMove(move);
  if (kind === "contract") return contractOf(naming.page, value)?.name ?? value;
  return kind === "pass" && !naming.isDoubling
    ? t("table.pass")
    : capitalised(moveName(move, naming));
}

function Doubling(
  props: Pick<EntryProps, "naming" | "onMove"> & { moves: string[]; chosen?: string },
) {
  const { moves, naming, onMove } = props;
  const [seats, setSeats] = useState(doubledSeats(props.chosen ?? moves[0] ?? "pass"));
  const allowed = doubledSeats(moves.at(-1) ?? "pass");
  const moveOf = (wanted: number[]) => (wanted.length ? `double:${wanted.join(",")}` : "pass");
  const toggled = (seat: number) =>
    allowed.filter((each) => seats.includes(each) !== (each === seat));
  return (
    <div class="buttons">
      {allowed.map((seat) => (
        <Button
          key={seat}
          class="pill"
          aria-pressed={seats.includes(seat)}
          disabled={!moves.includes(moveOf(toggled(seat)))}
          onClick={() => setSeats(toggled(seat))}
        >
          ×2 {naming.players[seat]?.name}
        </Button>
      ))}
      <Button class="primary calls" data-move={moveOf(seats)} onClick={() => onMove(moveOf(seats))}>
        {t(seats.length ? "table.double" : "table.no_double")}
      </Button>
    </div>
  );
}
