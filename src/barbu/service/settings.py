"""How the use cases are set up."""

from __future__ import annotations

from typing import NamedTuple


class Timeouts(NamedTuple):
    """In seconds."""

    gone: float = 5  # without a connection, before a bot may hold somebody's seat
    host: float = 60  # without a connection, before another player becomes host
    new_deal: float = 15  # added to a timed turn, for reading the last deal's result
    shown_move: float = 1  # added to a timed turn, for each bot move or trick yet to be shown
    take_back: float = 30  # that play holds for the answers


class Settings(NamedTuple):
    timeouts: Timeouts = Timeouts()
    other_process_seconds: float = 1  # for the process that made the last move to play the bots too
    # docs/host/limits.md explains these.
    tables_in_memory: int = 2000
    table_megabytes: int = 1000
    review_queue: int = 20
    unfinished_tables: int = 100_000
