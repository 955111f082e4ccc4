"""Taking a move back, once everybody else who is playing has agreed."""

from __future__ import annotations

from dataclasses import replace

from barbu.server.errors import ConflictError
from barbu.server.tables.company import Company, Proposal
from barbu.server.tables.log import Step


def pending(company: Company, step: Step | None) -> Proposal | None:
    """A proposal lapses when its deal ends, or when whoever made it chooses another move."""
    asked = company.proposal
    return asked if asked and step and step.last_choice(asked.seat) == asked.seq else None


def awaited(company: Company, asked: Proposal) -> list[int]:
    return [n for n, seat in enumerate(company.seats) if seat.is_playing and n not in asked.agreed]


def propose(company: Company, step: Step, seat: int, seq: int) -> Company:
    """`seq` names the move, so that a request sent twice takes back only one."""
    if company.is_contest or step.last_choice(seat) != seq:
        raise ConflictError("table.nothing_to_take_back")
    asked = pending(company, step)
    if asked and asked.seat != seat:
        raise ConflictError("table.already_asked", name=company.seats[asked.seat].name)
    return company if asked else replace(company, proposal=Proposal(seat, seq, (seat,)))


def answer(company: Company, step: Step, seat: int, seq: int, agrees: bool) -> Company:
    asked = pending(company, step)
    if not asked or asked.seq != seq:
        raise ConflictError("table.nothing_asked")
    if agrees:
        return replace(company, proposal=asked._replace(agreed=tuple({*asked.agreed, seat})))
    dropped = replace(company, proposal=None)
    return dropped if seat == asked.seat else dropped.with_line("refused", seat)
