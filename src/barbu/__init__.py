"""Barbu, the card game. The names in `__all__` are public; the subpackages' are not."""

from barbu import bots, rl
from barbu.coach.library import advise, review
from barbu.engine.deal import Deal
from barbu.engine.game import Game
from barbu.engine.partial.reading import position
from barbu.engine.view import View
from barbu.errors import (
    BarbuError,
    BotError,
    IllegalMove,
    RecordError,
    RulesError,
    RulesWarning,
    SetupError,
)
from barbu.rules.loading import load_rules
from barbu.rules.model import Rules

__all__ = [
    "BarbuError",
    "BotError",
    "Deal",
    "Game",
    "IllegalMove",
    "RecordError",
    "Rules",
    "RulesError",
    "RulesWarning",
    "SetupError",
    "View",
    "advise",
    "bots",
    "load_rules",
    "position",
    "review",
    "rl",
]
