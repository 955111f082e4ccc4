"""Barbu, the card game. The names in `__all__` are public; the subpackages' are not."""

from importlib import import_module
from typing import TYPE_CHECKING

from barbu import bots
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

if TYPE_CHECKING:
    from barbu import rl
else:

    def __getattr__(name: str) -> object:
        """Loads `rl` on first use, since it imports Gymnasium to register its environment."""
        if name != "rl":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("barbu.rl")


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
