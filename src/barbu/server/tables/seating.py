"""Sitting down, changing places, leaving and coming back. Each gives the next `Company`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from barbu.bots.levels import BOT_NAMES, LEVELS
from barbu.rules.fields import Field
from barbu.rules.limits import PLAYER_NAME_LENGTH
from barbu.server.errors import ConflictError, ForbiddenError, RequestError
from barbu.server.tables.company import Company, Seat

ME, OPEN = "me", "open"


def first_company(opener: Seat, wanted: Sequence[str]) -> Company:
    field = Field(wanted, "seats", RequestError)
    kinds = [item.choice((ME, OPEN, *LEVELS)) for item in field.items()]
    if kinds.count(ME) != 1:
        raise field.fault("table.one_me")
    seats = [opener if kind == ME else _vacant(kind) for kind in kinds]
    return Company(_with_bot_names(seats), host=kinds.index(ME), is_shared=OPEN in kinds)


def sit(company: Company, newcomer: Seat) -> Company:
    number = next((n for n, seat in enumerate(company.seats) if seat.is_open), None)
    if number is None:
        raise ConflictError("table.full")
    seats = list(company.seats)
    seats[number] = newcomer._replace(name=_unlike_the_others(newcomer.name, seats))
    return _reseated(company, seats, number if company.host is None else company.host)


def arrange(company: Company, seating: int, wanted: Sequence[int | str]) -> Company:
    """Each of `wanted` is where a person sits now, "open" or a level. Who is left out must go."""
    if seating != company.seating:
        raise ConflictError("table.seats_changed")
    field = Field(wanted, "seats", RequestError)
    people = [number for number, seat in enumerate(company.seats) if seat.token_hash]
    kept = field.holding([each for each in wanted if isinstance(each, int)])
    if company.host not in kept.distinct(lambda item: item.choice(people)):
        raise field.fault("table.host_must_sit")
    seats = [
        company.seats[item.value]
        if isinstance(item.value, int)
        else _vacant(item.choice((OPEN, *LEVELS)))
        for item in field.items()
    ]
    return _reseated(company, seats, list(wanted).index(company.host or 0))


def fill_with_bots(company: Company, level: str) -> Company:
    bot = Seat(bot=Field(level, "bots", RequestError).choice(LEVELS))
    seats = [bot if seat.is_open else seat for seat in company.seats]
    return replace(_reseated(company, seats, company.host), waits_for_host=False)


def leave(
    company: Company, seat: int, has_started: bool, is_here: Callable[[int], bool]
) -> Company:
    """Before the start the seat opens again; after it, a bot holds it."""
    if not has_started:
        seats = [Seat() if n == seat else each for n, each in enumerate(company.seats)]
        company = _reseated(company, seats, company.host)
        company = replace(company, host=None) if company.host == seat else company
    elif not company.seats[seat].is_held:
        company = company.with_seat(seat, company.seats[seat]._replace(is_held=True))
        company = company.with_line("left", seat)
    return with_able_host(company, is_here)


def hold(company: Company, seat: int, is_here: Callable[[int], bool]) -> Company:
    if not company.seats[seat].is_playing:
        return company
    held = company.with_seat(seat, company.seats[seat]._replace(is_held=True))
    return with_able_host(held.with_line("held", seat), is_here)


def come_back(company: Company, seat: int) -> Company:
    if not company.seats[seat].is_held:
        return company
    back = company.with_seat(seat, company.seats[seat]._replace(is_held=False))
    return with_able_host(back.with_line("returned", seat), lambda other: other == seat)


def with_able_host(company: Company, is_here: Callable[[int], bool]) -> Company:
    """In place of a host who has left: somebody who is connected, or else anybody."""
    if company.host is not None and company.seats[company.host].is_playing:
        return company
    able = [number for number, seat in enumerate(company.seats) if seat.is_playing]
    return with_host(company, max(able, key=is_here)) if able else company


def with_host(company: Company, seat: int) -> Company:
    return replace(company, host=seat).with_line("host", seat)


def require_host(company: Company, person: str) -> None:
    if company.seat_of(person) != company.host:
        raise ForbiddenError("table.host_only")


def _vacant(kind: str) -> Seat:
    return Seat() if kind == OPEN else Seat(bot=kind)


def _reseated(company: Company, seats: Sequence[Seat], host: int | None) -> Company:
    places = {seat.token_hash: number for number, seat in enumerate(seats) if seat.token_hash}
    moved = {old: places.get(seat.token_hash or "") for old, seat in enumerate(company.seats)}
    return replace(
        company,
        seats=_with_bot_names(seats),
        host=host,
        seating=company.seating + 1,
        chat=tuple(
            line if line.seat is None else line._replace(seat=moved[line.seat])
            for line in company.chat
        ),
    )


def _with_bot_names(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    taken = {seat.name.casefold() for seat in seats if not seat.bot}
    names = (name for name in BOT_NAMES if name.casefold() not in taken)
    return tuple(seat._replace(name=next(names)) if seat.bot else seat for seat in seats)


def _unlike_the_others(name: str, seats: Sequence[Seat]) -> str:
    taken = {seat.name.casefold() for seat in seats if not seat.bot}
    versions = (name if n == 1 else f"{name[: PLAYER_NAME_LENGTH - 2]} {n}" for n in count(1))
    return next(version for version in versions if version.casefold() not in taken)
