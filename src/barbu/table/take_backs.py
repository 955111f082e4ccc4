"""Taking a move back, once everybody else who is playing has agreed."""

from __future__ import annotations

from dataclasses import replace

from barbu.refusals import ConflictError
from barbu.table.room import Proposal, Room
from barbu.table.state import Position, Table


def allowed(room: Room, position: Position, seat: int | None) -> int | None:
    """The `seq` of the move that this seat may ask to take back."""
    permissions = room.permissions
    seq = position.last_choice(seat) if permissions.take_backs else None
    if seq is None or permissions.own_devices:
        return seq
    # Nobody is asked, so nobody else's choice may be undone.
    return seq if seq == max(filter(None, position.choices)) else None


def awaited(room: Room, asked: Proposal) -> list[int]:
    if not room.permissions.own_devices:
        return []
    return [n for n, seat in enumerate(room.seats) if seat.is_playing and n not in asked.agreed]


def ask(table: Table, seat: int, seq: int) -> Room:
    room, asked = table.room, table.take_back
    if allowed(room, table.require_started(), seat) != seq:
        raise ConflictError("table.nothing_to_take_back")
    if asked and asked.seat != seat:
        raise ConflictError("table.already_asked", name=room.seats[asked.seat].name)
    return room if asked else replace(room, proposal=Proposal(seat, seq, (seat,)))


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
