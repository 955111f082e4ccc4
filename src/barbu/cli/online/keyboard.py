"""Reads typed lines in a thread of its own, so that the table is heard meanwhile."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from barbu.cli.online.feed import Event

_LONGEST_LINE = 10_000


class Keyboard(threading.Thread):
    """Hands on each line that is asked for as a `typed` event, whose text is None at the end."""

    def __init__(self, hand_on: Callable[[Event], None]) -> None:
        super().__init__(daemon=True)
        self._hand_on = hand_on
        self._wanted = threading.Semaphore(0)
        self.is_reading = False  # whoever takes the event clears this

    def ask(self) -> None:
        if not self.is_reading:
            self.is_reading = True
            self._wanted.release()

    def run(self) -> None:
        # A thread that waits in a buffered `sys.stdin` would abort Python as it exits.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys:
            while self._wanted.acquire() and (line := keys.readline(_LONGEST_LINE)):
                text = line.decode(sys.stdin.encoding, "backslashreplace")
                self._hand_on({"type": "typed", "text": text.strip()})
        self._hand_on({"type": "typed", "text": None})
