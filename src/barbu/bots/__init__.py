"""Computer players. A bot is any object with `choose(view)`; it never sees the game itself."""

from barbu.bots.levels import Bot, make

__all__ = ["Bot", "make"]
