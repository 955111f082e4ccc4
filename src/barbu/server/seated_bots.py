"""The bots at this server's tables. Nobody waits for the kernel: `casual` stands in meanwhile."""

from __future__ import annotations

from collections.abc import Iterable

from barbu import bots
from barbu.bots.levels import KERNEL_LEVELS
from barbu.engine.view import View
from barbu.kernel.loading import BackgroundLoader, Status

_STAND_IN = "casual"


class SeatedBots:
    def __init__(self) -> None:
        self._kernel = BackgroundLoader()

    def status(self, levels: Iterable[str | None]) -> Status:
        """Whether these levels play as themselves. Asking starts the kernel loading."""
        return self._kernel.status() if any(level in KERNEL_LEVELS for level in levels) else "ready"

    def choose(self, level: str, view: View) -> str:
        """Thinks, so call it off the event loop."""
        return bots.make(level if self.status([level]) == "ready" else _STAND_IN).choose(view)
