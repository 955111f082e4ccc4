"""Taking a move back. A request pauses play, and is granted unless somebody refuses in time."""

from __future__ import annotations

from dataclasses import replace

from barbu.engine.moves import PASS
from barbu.features.tables.model.commands import Situation, command
from barbu.features.tables.model.room import Pause, Proposal, Room
from barbu.features.tables.model.state import Position
from barbu.refusals import ConflictError
from barbu.service.people import Person

_PAUSES_PER_DEAL = 3  # for each player
_LATE_SECONDS = 10  # a pause that is ended later than this had no server running


@command
def ask_to_take_back(at: Situation, person: Person, seq: int) -> Room:
    """`seq` names the move, so that a request sent twice takes back only one."""
    room, pending = at.room, at.table.take_back
    seat, position = room.seat_of(person), at.table.require_started()
    if allowed(room, position, seat) != seq:
        raise ConflictError("table.nothing_to_take_back")
    if pending and pending.seat != seat:
        raise ConflictError("table.already_asked", name=room.seats[pending.seat].name)
    if pending:
        return room
    asked = Proposal(seat, seq, (seat,))
    others = awaited(room, asked)
    if not others:
        return replace(room, proposal=asked)
    absent = tuple(n for n in others if at.is_gone(room.seats[n]))
    asked = replace(asked, until=at.times.now + at.table.timeouts.take_back, absent=absent)
    return replace(_with_pause(room, Pause(position.deal_index, seat, seq)), proposal=asked)


@command
def answer_take_back(at: Situation, person: Person, seq: int, agrees: bool) -> Room:
    """One refusal ends the request. The player who asked withdraws it by refusing."""
    seat, asked = at.room.seat_of(person), at.table.take_back
    at.table.require_started()
    if not asked or asked.seq != seq:
        raise ConflictError("table.nothing_asked")
    if agrees:
        return replace(at.room, proposal=replace(asked, agreed=tuple({*asked.agreed, seat})))
    dropped = replace(at.room, proposal=None)
    return dropped if seat == asked.seat else dropped.with_line("refused", seat)


@command
def end_pause(at: Situation) -> Room:
    """Settles a request whose time is up. Silence is consent, unless the server was down."""
    room, asked = at.room, at.table.take_back
    if not asked or at.times.now < asked.until:
        return room
    if at.times.now > asked.until + _LATE_SECONDS:
        return replace(room, proposal=None).with_line("lapsed", asked.seat)
    return replace(room, proposal=replace(asked, absent=(*asked.absent, *awaited(room, asked))))


def allowed(room: Room, position: Position, seat: int | None) -> int | None:
    """Gives the `seq` of the move that this seat may ask to take back."""
    seq = position.last_choice(seat) if room.permissions.take_backs else None
    if seq is None or not (room.is_passed_round or room.is_slow):
        return seq
    # Nobody may be there to ask, so nobody else's choice may be undone.
    is_latest = seq == max(filter(None, position.choices))
    return seq if is_latest and not (room.is_slow and _is_answered(room, position, seq)) else None


def awaited(room: Room, asked: Proposal) -> list[int]:
    """Lists the seats that have yet to answer. No bot is asked, nor people who share a device."""
    others = [] if room.is_passed_round else room.with_a_say
    return [seat for seat in others if seat not in asked.agreed + asked.absent]


def granted(room: Room, asked: Proposal) -> Room:
    """A take-back that paused play gets a line in the chat, for those who were not there."""
    room = replace(room, proposal=None, finishing=None).with_facts(asked.seat, took_back=True)
    return room.with_line("took_back", asked.seat) if asked.until else room


def _is_answered(room: Room, position: Position, seq: int) -> bool:
    """Says whether another person has played since that move, or let their turn run out."""
    (asker, _), *since = position.game.deal.history[position.choices.index(seq) :]
    movers = {seat for seat, move in since if move != PASS} - {asker}
    return bool(position.timed_out) or any(room.seats[seat].has_a_say for seat in movers)


def _with_pause(room: Room, pause: Pause) -> Room:
    earlier = tuple(each for each in room.pauses if each.deal == pause.deal)
    if pause in earlier:
        raise ConflictError("take_back.asked_before")
    if sum(each.seat == pause.seat for each in earlier) >= _PAUSES_PER_DEAL:
        raise ConflictError("take_back.too_often", count=_PAUSES_PER_DEAL)
    return replace(room, pauses=(*earlier, pause))
