import "./seat.css";
import { useContext } from "preact/hooks";
import type { Taken } from "../../../backend";
import { CardBack, CardName } from "../../../shared/cards/Card";
import { Suit } from "../../../shared/cards/Suit";
import { isMember, strengthOf } from "../../../shared/court";
import { form, plain, signed, t } from "../../../shared/i18n";
import { Avatar, Icon } from "../../../shared/ui";
import { takenKey } from "../../rules/words";
import { nameOf, takenInWords, tone } from "../../scores/words";
import type { Scene, ShownTable } from "../playback/scene";
import { Connection } from "../room/Person";
import { PersonButton } from "../room/people/PersonDialog";
import { RoomContext } from "../room/room";
import { Clock, Speech } from "../room/SeatMarks";
import { bubbleText, isDeclarer } from "../words";
import { Stake } from "./Doubles";
import { doubledPairs } from "./pairs";

const MOST_CARDS_NAMED = 4;

/** A seat shows as much as fits in the size that the table gives it. `SeatList` shows the rest. */
export function Seat(props: { scene: Scene<ShownTable>; seat: number; onOpen?(): void }) {
  const { seat, onOpen } = props;
  const { table, calls, moment } = props.scene;
  const room = useContext(RoomContext); // a lesson has none
  const roomState = room?.state.value ?? null;
  const player = table.players[seat];
  if (!player) return null;
  const isInTurn = moment && "winner" in moment ? moment.winner === seat : table.turn === seat;
  // The portrait may have been changed since the game began.
  const now = roomState?.players[seat];
  const isCutting = moment?.kind === "cut";
  const call = calls[seat] && bubbleText(calls[seat]);
  const declares = isDeclarer(table, seat) && !isCutting;
  const isCalling = !table.deal.tricks && !table.deal.layout;
  const withReader = doubledPairs(table.deal.doubles, table.seat).find(
    ({ by, of, isOwn }) => isOwn && seat !== table.seat && (by === seat || of === seat),
  );
  return (
    <section
      class={isInTurn && !isCutting ? "seat in-turn" : "seat"}
      data-seat={seat}
      aria-label={player.name}
    >
      <div class="seat-plate">
        <div class="seat-face">
          <Avatar player={now?.name === player.name ? now : player} />
          <Connection roomState={roomState} seat={seat} />
          {room && <Clock seat={seat} table={table} />}
        </div>
        <Backs count={isCutting ? 0 : (table.deal.cards_left[seat] ?? 0)} />
        <div class="seat-title">
          {declares && (
            <span class="declarer" role="img" aria-label={t("board.declarer")}>
              <Icon name="flag" />
            </span>
          )}
          <span class="seat-name">{player.name}</span>
        </div>
        <div class="seat-score">
          <Total table={table} seat={seat} />
          {!isCutting && <Points table={table} seat={seat} />}
        </div>
        <ul class="seat-taken chips">
          {(now ?? player).is_outside_bot && <li class="chip">{t("club.bot")}</li>}
          {withReader && (
            <li class="chip paper" aria-hidden="true">
              <Stake pair={withReader} />
            </li>
          )}
          {declares && isCalling && (
            <li class="chip" aria-hidden="true">
              {t("board.declarer")}
            </li>
          )}
          {!isCutting && <TakenChips table={table} seat={seat} />}
          {table.deal.phase === "doubling" && <Owed table={table} seat={seat} />}
          {now?.is_held && <li class="chip">{t("friends.held")}</li>}
        </ul>
        <span class="unseen">{doublesMade(table, seat)}</span>
      </div>
      {onOpen && (
        <button
          type="button"
          class="seat-button"
          tabIndex={seat === table.seat ? 0 : -1}
          aria-label={t("table.seats")}
          onClick={onOpen}
        />
      )}
      {call && (
        <span key={call} class="bubble" aria-hidden="true">
          {call}
        </span>
      )}
      {room && <Speech seat={seat} />}
    </section>
  );
}

export function SeatList({ table }: { table: ShownTable }) {
  const now = useContext(RoomContext)?.state.value?.players;
  return (
    <ul class="seat-list">
      {table.players.map((player, seat) => (
        <li key={seat}>
          <Avatar player={player} />
          <span class="row">
            <strong>{player.name}</strong>
            <PersonButton who={now?.[seat]?.who} name={player.name} />
          </span>
          <Total table={table} seat={seat} />
          <ul class="chips">
            <li>
              <Points table={table} seat={seat} />
            </li>
            {player.bot && (
              <li class="chip">{t("friends.bot", { level: strengthOf(player.bot) })}</li>
            )}
            {(now?.[seat] ?? player).is_outside_bot && (
              <li class="chip">{t("friends.outside_bot")}</li>
            )}
            {isDeclarer(table, seat) && <li class="chip">{t("board.declarer")}</li>}
            <TakenChips table={table} seat={seat} />
            {doublesMade(table, seat) && <li class="chip">{doublesMade(table, seat)}</li>}
            <Owed table={table} seat={seat} />
          </ul>
          {isMember(player.bot) && <p class="muted small">{t(`court.${player.bot}.character`)}</p>}
        </li>
      ))}
    </ul>
  );
}

function Backs({ count }: { count: number }) {
  return (
    <div class="backs" style={{ "--count": count }}>
      {Array.from({ length: count }, (_, place) => (
        <span key={place} style={{ "--offset": place - (count - 1) / 2 }}>
          <CardBack />
        </span>
      ))}
    </div>
  );
}

interface SeatProps {
  table: ShownTable;
  seat: number;
}

function Total({ table, seat }: SeatProps) {
  return (
    <span class="seat-total number">
      <span class="unseen">{t("board.total")} </span>
      {plain(table.totals[seat] ?? 0)}
    </span>
  );
}

function Points({ table, seat }: SeatProps) {
  const points = table.deal.points[seat] ?? 0;
  if (!points) return null;
  return <span class={`seat-points number ${tone(table, points)}`}>{signed(points)}</span>;
}

function TakenChips({ table, seat }: SeatProps) {
  const { tricks, layout, taken, cards_left: left } = table.deal;
  const place = (layout?.out.indexOf(seat) ?? -1) + 1;
  const won = tricks?.won[seat] ?? 0;
  const suits = table.deal.by_suit[seat] ?? [];
  return (
    <>
      {suits.length > 0 && (
        <li class="chip chip-paper chip-suits">
          <span class="unseen">
            {suits.map(({ suit, count }) => t("taken.suit", { key: suit, count })).join(", ")}
          </span>
          {suits.map(({ suit, count }) => (
            <span key={suit} aria-hidden="true">
              {count}
              <Suit suit={suit} />
            </span>
          ))}
        </li>
      )}
      {layout && (
        <li class="chip">
          {place ? t("short.place", { place }) : t("table.cards_left", { count: left[seat] })}
        </li>
      )}
      {won > 0 && <li class="chip">{t("taken.trick", { count: won })}</li>}
      {taken[seat]
        ?.filter(({ kind }) => kind !== "trick" && kind !== "most_of_a_suit")
        .map((entry) => (
          <li key={entry.item} class="chip chip-paper">
            <span class="unseen">{takenInWords(entry)}</span>
            <span aria-hidden="true">
              <TakenThings taken={entry} />
            </span>
          </li>
        ))}
    </>
  );
}

function TakenThings({ taken }: { taken: Taken }) {
  const { kind, count, cards = [] } = taken;
  if (kind === "suit") {
    return (
      <>
        {count}×<Suit suit={takenKey(taken)} />
      </>
    );
  }
  if (!cards.length) return t(`short.${kind}`, { key: takenKey(taken) });
  if (cards.length > MOST_CARDS_NAMED) return `${count}×${form("letter", takenKey(taken))}`;
  return cards.map((card) => <CardName key={card} card={card} />);
}

function doublesMade(table: ShownTable, seat: number): string {
  const names = table.deal.doubles.filter(([by]) => by === seat).map(([, of]) => nameOf(table, of));
  return names.length ? t("table.doubled", { names }) : "";
}

function Owed({ table, seat }: SeatProps) {
  const count = table.deal.owed[seat] ?? 0;
  return count ? <li class="chip">{t("table.owes", { count })}</li> : null;
}
