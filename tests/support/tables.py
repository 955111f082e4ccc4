"""A table as a plain value, at which each person's id is their name."""

from dataclasses import replace

import barbu
from barbu.engine.shuffle import shuffle_key
from barbu.errors import BarbuError
from barbu.features.tables.model import commands
from barbu.features.tables.model.decide import decide, first_event
from barbu.features.tables.model.seating import Arrival, first_room, sit
from barbu.features.tables.model.state import Table

RULES = barbu.load_rules({"extends": "dujardin", "play": ["no_tricks", "no_queens"]})


def person(name):
    return Arrival(name, f"{name}'s phone", name)


def table_of(*seats, **options):
    """Names of people, of whom the first is host, "open", or bot levels."""
    names = [seat for seat in seats if seat[0].isupper()]
    wanted = ["me" if seat == names[0] else "open" if seat in names else seat for seat in seats]
    table = Table(RULES, replace(first_room(wanted, person(names[0])), **options), shuffle_key(1))
    return after(table.after([first_event(table)]), *(sit(person(n)) for n in names[1:]))


def after(table, *asked, presence=commands.NOBODY, times=commands.TIMELESS):
    for command in asked:
        table = table.after(decide(table, command, presence, times))
    return table


def refusal(table, command, presence=commands.NOBODY, times=commands.TIMELESS):
    try:
        decide(table, command, presence, times)
    except BarbuError as error:
        return error.code
    raise AssertionError(f"{command} was allowed")


def in_turn(table):
    return table.room.seats[table.position.game.turn]


def next_move(table, by=None):
    game, seat = table.position.game, in_turn(table)
    if by or seat.bot:
        return commands.AutoMove(game.turn, table.seq, game.legal_moves[0], by or "bot")
    return commands.Move(seat.person, table.seq, game.legal_moves[0])


def played_until(table, is_there):
    while not is_there(table):
        table = after(table, next_move(table))
    return table


def here(*people, **seconds_away):
    return commands.Presence(frozenset(people), seconds_away)


def names(table):
    return [seat.name for seat in table.room.seats]
