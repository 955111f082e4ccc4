"""Finds a bot by its name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from barbu.bots.casual import CasualBot
from barbu.bots.outside import load_outside_bot
from barbu.bots.random_bot import RandomBot
from barbu.engine.view import View
from barbu.errors import BotError
from barbu.rules.fields import Field


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of `view.legal_moves`."""


LEVELS: dict[str, Callable[[int | None], Bot]] = {"random": RandomBot, "casual": CasualBot}


def make(name: str, seed: int | None = None) -> Bot:
    """A built-in level, or an outside bot named as `file.py:Class`. Raises `BotError`."""
    field = Field(name, "", BotError)
    if ".py" in field.string():
        bot: Bot = load_outside_bot(name, seed)
        return bot
    level = name.strip().lower()
    if level not in LEVELS:
        raise field.misspelt("bot.unknown", name, LEVELS)
    return LEVELS[level](seed)
