"""Bots playing one another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from barbu.bots.levels import Bot, make
from barbu.bots.outside import bot_failure
from barbu.engine.deal import Deal
from barbu.engine.game import Game
from barbu.errors import BotError, IllegalMove, printable, quoted

Playable = TypeVar("Playable", Game, Deal)


class Entrant(NamedTuple):
    name: str
    bot: Bot


def seat_bots(names: Sequence[str], seed: int) -> list[Entrant]:
    """Each with a seed of its own."""
    return [Entrant(name, make(name, seed * len(names) + seat)) for seat, name in enumerate(names)]


def play_out(state: Playable, entrants: Sequence[Entrant]) -> Playable:
    while state.turn is not None:
        state = play_move(state, entrants[state.turn])
    return state


def play_move(state: Playable, entrant: Entrant) -> Playable:
    """A bot that raises or moves illegally is named in a `BotError`."""
    name, bot = entrant
    try:
        move = bot.choose(state.view(state.turn))
    except Exception as error:
        raise bot_failure(name, error) from error
    try:
        return state.play(move)
    except IllegalMove as error:
        refusal = BotError.caused_by(error)
        raise refusal.at("where.bot", bot=printable(name), value=quoted(move)) from None
