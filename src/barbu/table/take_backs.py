"""Taking a move back, once everybody else who is playing has agreed."""

from __future__ import annotations

from dataclasses import replace

from barbu.refusals import ConflictError
from barbu.table.room import Proposal, Room
from barbu.table.state import Table


def awaited(room: Room, asked: Proposal) -> list[int]:
    return [n for n, seat in enumerate(room.seats) if seat.is_playing and n not in asked.agreed]


def ask(table: Table, seat: int, seq: int) -> Room:
    room, asked = table.room, table.take_back
    if table.require_started().last_choice(seat) != seq or not room.permissions.take_backs:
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
