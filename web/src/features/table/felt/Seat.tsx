import "./seat.css";
import { useContext } from "preact/hooks";
import type { Taken } from "../../../backend";
import { CardBack, CardName } from "../../../shared/cards/Card";
import { Suit } from "../../../shared/cards/Suit";
import { form, plain, signed, t } from "../../../shared/i18n";
import { Avatar, Icon } from "../../../shared/ui";
import { takenKey } from "../../rules/words";
import { nameOf, takenInWords, tone } from "../../scores/words";
import type { Scene, ShownTable } from "../playback/director";
import { Connection } from "../room/Person";
import { PersonButton } from "../room/people/PersonDialog";
import { RoomContext } from "../room/room";
import { Clock, Speech } from "../room/SeatMarks";
import { bubbleText } from "../words";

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
  return (
    <section
      class={isInTurn && !isCutting ? "seat in-turn" : "seat"}
      data-seat={seat}
      aria-label={player.name}
    >
      <Backs count={isCutting ? 0 : (table.deal.cards_left[seat] ?? 0)} />
      <div class="seat-plate">
        <div class="seat-face">
          <Avatar player={now?.name === player.name ? now : player} />
          <Connection roomState={roomState} seat={seat} />
          {seat === table.deal.declarer && !isCutting && (
            <span
              class="declarer"
              role="img"
              aria-label={t("board.declarer")}
              title={t("board.declarer")}
            >
              <Icon name="flag" />
            </span>
          )}
        </div>
        <span class="seat-name ellipsis">{player.name}</span>
        <span class="seat-total number">
          <span class="unseen">{t("board.total")} </span>
          {plain(table.totals[seat] ?? 0)}
        </span>
        <ul class="seat-taken chips">
          {!isCutting && <TakenChips table={table} seat={seat} />}
          <Doubles table={table} seat={seat} />
          {now?.is_held && <li class="chip chip-owed">{t("friends.held")}</li>}
        </ul>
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
      {room && <Clock seat={seat} table={table} />}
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
          <span class="number">
            <span class="unseen">{t("board.total")} </span>
            {plain(table.totals[seat] ?? 0)}
          </span>
          <ul class="chips">
            <TakenChips table={table} seat={seat} />
            <Doubles table={table} seat={seat} />
          </ul>
        </li>
      ))}
    </ul>
  );
}

function Backs({ count }: { count: number }) {
  return (
    <div class="backs">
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

function TakenChips({ table, seat }: SeatProps) {
  const { tricks, layout, taken, points, cards_left: left } = table.deal;
  const place = (layout?.out.indexOf(seat) ?? -1) + 1;
  const won = tricks?.won[seat] ?? 0;
  const suits = table.deal.by_suit[seat] ?? [];
  const score = points[seat] ?? 0;
  return (
    <>
      {score !== 0 && <li class={`chip-points number ${tone(table, score)}`}>{signed(score)}</li>}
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
      {!layout && !won && seat === table.deal.declarer && (
        <li class="muted" aria-hidden="true">
          {t("board.declarer")}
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

function Doubles({ table, seat }: SeatProps) {
  const names = table.deal.doubles.filter(([by]) => by === seat).map(([, of]) => nameOf(table, of));
  const owed = table.deal.owed[seat] ?? 0;
  return (
    <>
      {names.length > 0 && <li class="chip chip-double">{t("table.doubled", { names })}</li>}
      {owed > 0 && <li class="chip chip-owed">{t("table.owes", { count: owed })}</li>}
    </>
  );
}
