import "./trick.css";
import type { Play } from "../../../backend";
import { Card } from "../../../shared/cards/Card";
import { cutCards } from "../../../shared/cards/notation";
import { form, t } from "../../../shared/i18n";
import { Avatar } from "../../../shared/ui";
import { nameOf } from "../../scores/words";
import { useGlide } from "../playback/motion";
import type { ShownTable } from "../playback/scene";
import { about } from "../words";
import { LARGEST_RING, trickSpot } from "./geometry";

interface TrickProps {
  table: ShownTable;
  plays: Play[];
  pointed?: string[];
  winner: number | null;
  isCollected: boolean;
}

const spotOf = (table: ShownTable, seat: number) => {
  const { x, y } = trickSpot(table, seat);
  // Lower cards lie on top, so that no card's upper index is ever covered.
  const zIndex = Math.round(10 + 9 * y);
  const spots = table.players.map((_, other) => trickSpot(table, other));
  const before = spots.filter((other) => other.x < x || (other.x === x && other.y < y)).length;
  const inLine = before - (spots.length - 1) / 2;
  return { "--x": x.toFixed(3), "--y": y.toFixed(3), "--in-line": inLine, zIndex };
};

function shapeOf(table: ShownTable) {
  const across = table.players.map((_, seat) => 2 * trickSpot(table, seat).x + 1);
  return table.players.length > LARGEST_RING
    ? {
        class: "trick in-rows",
        style: { "--across": Math.max(...across), "--cards": across.length },
      }
    : { class: "trick" };
}

export function Trick({ table, plays, pointed, winner, isCollected }: TrickProps) {
  const heading = plays.length < table.players.length ? table.deal.tricks?.heading : null;
  return (
    <ol {...shapeOf(table)} aria-label={t("table.trick")}>
      {plays.map(({ seat, card }) => (
        <li
          key={card}
          class={seat === winner ? "winning" : card === heading ? "heading" : ""}
          style={spotOf(table, seat)}
          data-pointed={pointed?.includes(card) || undefined}
        >
          <span class="unseen">{about(table, seat, "said.card", { card })}</span>
          <Played card={card} takenBy={isCollected ? winner : null} />
          {!isCollected && <Avatar player={table.players[seat]} />}
        </li>
      ))}
    </ol>
  );
}

function Played({ card, takenBy }: { card: string; takenBy: number | null }) {
  return (
    <span ref={useGlide(card, takenBy)} class="played" data-card={card}>
      <Card card={card} />
    </span>
  );
}

export function Cut({ table, round }: { table: ShownTable; round: number }) {
  const staying = table.cut[round + 1]?.map(({ seat }) => seat) ?? [table.deal.dealer];
  const ranks = table.cut.flat().map(({ rank }) => rank);
  const cards = cutCards(ranks).slice(table.cut.slice(0, round).flat().length);
  return (
    <ol {...shapeOf(table)} aria-label={t("table.cut")}>
      {table.cut[round]?.map(({ seat, rank }, place) => (
        <li
          key={`${round} ${seat}`}
          class={staying.includes(seat) ? "cut winning" : "cut"}
          style={spotOf(table, seat)}
        >
          <span class="unseen">{`${nameOf(table, seat)}: ${form("rank", rank)}`}</span>
          <Card card={cards[place] ?? ""} />
        </li>
      ))}
    </ol>
  );
}

export function LastTrick({ table }: { table: ShownTable }) {
  const last = table.deal.tricks?.last;
  if (!last) return null;
  return (
    <>
      <ol class="last-trick">
        {last.plays.map(({ seat, card }) => (
          <li key={card} class={seat === last.winner ? "winning" : ""}>
            <Card card={card} />
            <span class="ellipsis">{nameOf(table, seat)}</span>
            <span class="unseen">{form("card_name", card)}</span>
          </li>
        ))}
      </ol>
      <p>{about(table, last.winner, "said.trick")}</p>
    </>
  );
}
