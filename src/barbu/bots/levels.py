"""Finds a bot by its name."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Protocol

from barbu.bots.casual import CasualBot
from barbu.bots.gentle import GentleBot
from barbu.bots.outside import load_outside_bot
from barbu.bots.random_bot import RandomBot
from barbu.engine.view import View
from barbu.errors import BotError
from barbu.kernel import loading
from barbu.rules.fields import Field


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of `view.legal_moves`."""


def _searching(level: str, seed: int | None, share: float = 1) -> Bot:
    loading.load()
    from barbu.bots.search import SearchBot, effort

    return SearchBot(effort.EFFORTS[level].cut_to(share), seed)


# The names printed on French court cards. The browser shows each bot with that card's face.
BOT_NAMES = (
    *("Judith", "Hector", "Rachel", "César", "Argine", "Lancelot"),
    *("Pallas", "David", "Lahire", "Alexandre"),
)
KERNEL_LEVELS = ("strong", "expert")
LEVELS_WITH_MEMORY = ("expert",)  # of a game's earlier deals
LEVELS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "gentle": GentleBot,
    "casual": CasualBot,
    **{level: partial(_searching, level) for level in KERNEL_LEVELS},
}


def make(name: str, seed: int | None = None) -> Bot:
    """A built-in level, or an outside bot named as `file.py:Class`. Raises `BotError`.

    The first `strong` or `expert` waits for the kernel to load, or on first use to compile.
    """
    field = Field(name, "", BotError)
    if ".py" in field.string():
        bot: Bot = load_outside_bot(name, seed)
        return bot
    level = name.strip().lower()
    if level not in LEVELS:
        raise field.misspelt("bot.unknown", name, LEVELS)
    return LEVELS[level](seed)


def one_move(level: str, view: View, seed: int | None, share: float = 1) -> str:
    """Makes a bot for this move alone, with a seed that differs from move to move, and asks it.

    One that searches spends only that share of its effort.
    """
    if seed is not None:
        seed += 1000 * view.terms.standing.deal_index + len(view.history)
    bot = _searching(level, seed, share) if level in KERNEL_LEVELS else make(level, seed)
    return bot.choose(view)
