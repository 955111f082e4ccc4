"""Taking a move back.

A request stops play, and is granted unless somebody refuses in time.
"""

from __future__ import annotations

from dataclasses import replace

from barbu.engine.moves import PASS
from barbu.features.tables.model.commands import AskTakeBack, Presence
from barbu.features.tables.model.room import Hold, Proposal, Room
from barbu.features.tables.model.state import Position, Table
from barbu.refusals import ConflictError

HOLDS_PER_DEAL = 3  # for each player
_LATE_SECONDS = 10  # a hold that is ended later than this had no server running


def allowed(room: Room, position: Position, seat: int | None) -> int | None:
    """The `seq` of the move that this seat may ask to take back."""
    permissions = room.permissions
    seq = position.last_choice(seat) if permissions.take_backs else None
    if seq is None or (permissions.own_devices and not room.is_slow):
        return seq
    # Nobody may be there to ask, so nobody else's choice may be undone.
    is_latest = seq == max(filter(None, position.choices))
    return seq if is_latest and not (room.is_slow and _is_answered(room, position, seq)) else None


def _is_answered(room: Room, position: Position, seq: int) -> bool:
    """Whether another person has played since, or let their turn run out."""
    (asker, _), *since = position.game.deal.history[position.choices.index(seq) :]
    movers = {seat for seat, move in since if move != PASS} - {asker}
    return bool(position.timed_out) or any(room.seats[seat].is_playing for seat in movers)


def awaited(room: Room, asked: Proposal) -> list[int]:
    if not room.permissions.own_devices:
        return []
    settled = asked.agreed + asked.absent
    return [n for n, seat in enumerate(room.seats) if seat.is_playing and n not in settled]


def ask(table: Table, command: AskTakeBack, presence: Presence, now: float) -> Room:
    room, pending = table.room, table.take_back
    seat, seq = room.seat_of(command.person), command.seq
    if allowed(room, table.require_started(), seat) != seq:
        raise ConflictError("table.nothing_to_take_back")
    if pending and pending.seat != seat:
        raise ConflictError("table.already_asked", name=room.seats[pending.seat].name)
    if pending:
        return room
    asked = Proposal(seat, seq, (seat,))
    others = awaited(room, asked)
    if not others:
        return replace(room, proposal=asked)
    absent = tuple(n for n in others if presence.is_gone(room.seats[n], table.timeouts.gone))
    asked = replace(asked, until=now + table.timeouts.take_back, absent=absent)
    return replace(room, proposal=asked, holds=_counted(table, asked))


def _counted(table: Table, asked: Proposal) -> tuple[Hold, ...]:
    hold = Hold(len(table.require_started().game.finished_deals), asked.seat, asked.seq)
    holds = tuple(each for each in table.room.holds if each.deal == hold.deal)
    if hold in holds:
        raise ConflictError("take_back.asked_before")
    if sum(each.seat == hold.seat for each in holds) >= HOLDS_PER_DEAL:
        raise ConflictError("take_back.too_often", count=HOLDS_PER_DEAL)
    return (*holds, hold)


def answer(table: Table, seat: int, seq: int, agrees: bool) -> Room:
    """One refusal ends it. The player who asked withdraws by refusing."""
    table.require_started()
    room, asked = table.room, table.take_back
    if not asked or asked.seq != seq:
        raise ConflictError("table.nothing_asked")
    if agrees:
        return replace(room, proposal=replace(asked, agreed=tuple({*asked.agreed, seat})))
    dropped = replace(room, proposal=None)
    return dropped if seat == asked.seat else dropped.with_line("refused", seat)


def end_hold(table: Table, now: float) -> Room:
    """Silence is consent, unless the server was down and nobody could have refused."""
    room, asked = table.room, table.take_back
    if not asked or now < asked.until:
        return room
    if now > asked.until + _LATE_SECONDS:
        return replace(room, proposal=None).with_line("lapsed", asked.seat)
    return replace(room, proposal=replace(asked, absent=(*asked.absent, *awaited(room, asked))))


def granted(room: Room, asked: Proposal) -> Room:
    """Those who were not there can read of it."""
    took_back = tuple(sorted({*room.took_back, asked.seat}))
    room = replace(room, proposal=None, finishing=None, took_back=took_back)
    return room.with_line("took_back", asked.seat) if asked.until else room
